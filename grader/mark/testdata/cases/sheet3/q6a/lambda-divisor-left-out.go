// want: partial 0.4/2
// diagnosis: factor of a parameter
// why: off by a factor lambda, so it is right at lambda = 1 only.

package student

import "math"

func HalfNormalC(lambda float64) float64 {
	return math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2)
}
