// want: zero
// why: too low by 0.5 at every x.
// diagnosis: this is the integral from 0; a CDF integrates from minus infinity.

package student

import "math"

func CauchyCDF(x float64) float64 {
	return math.Atan(x) / math.Pi
}
