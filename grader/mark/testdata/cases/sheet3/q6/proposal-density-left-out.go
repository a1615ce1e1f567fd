// want: zero
// diagnosis: proposal density left out
// why: accepts with f/M in place of f/(M g) (KS distance 0.11, 0.20, 0.35 at lambda = 0.5, 1, 2).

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
		y := r.Exp(lambda)
		if r.Uniform() <= 2*mc.NormalPDF(y, 0, 1)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
