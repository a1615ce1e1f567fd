// want: partial 2/6
// diagnosis: rate used as scale
// why: draws Exp(1/lambda) but tests as for Exp(lambda): right at lambda = 1 only (KS distance 0.43 at lambda = 2).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	m := math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2) / lambda
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Exp(1 / lambda)
		f := 2 * mc.NormalPDF(y, 0, 1)
		g := lambda * math.Exp(-lambda*y)
		if r.Uniform() <= f/(m*g) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
