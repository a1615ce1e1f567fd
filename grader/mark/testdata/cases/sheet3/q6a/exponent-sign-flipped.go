// want: zero
// diagnosis: the exponent has the wrong sign, as comes of writing f with exp(+x^2/2); f has exp(-x^2/2).
// why: too small by a factor exp(lambda^2) at every lambda: 0.484 in place of 1.315 at lambda = 1.

package student

import "math"

func HalfNormalC(lambda float64) float64 {
	return math.Sqrt(2/math.Pi) * math.Exp(-lambda*lambda/2) / lambda
}
