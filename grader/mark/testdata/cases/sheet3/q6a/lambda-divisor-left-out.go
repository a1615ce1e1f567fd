// want: less
// why: off by a factor lambda, so it is right at lambda = 1 only.
// diagnosis: factor of a parameter

package student

import "math"

func HalfNormalC(lambda float64) float64 {
	return math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2)
}
