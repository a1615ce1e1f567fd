// want: zero
// diagnosis: this is the integral from 0; a CDF integrates from minus infinity.
// why: too low by 0.5 at every x.

package student

import "math"

func CauchyCDF(x float64) float64 {
	return math.Atan(x) / math.Pi
}
