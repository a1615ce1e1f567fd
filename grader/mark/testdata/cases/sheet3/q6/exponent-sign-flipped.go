// want: zero
// diagnosis: your f has exp(+x^2/2), as one line of the sheet's solution does, so large proposals are always kept. The density has exp(-x^2/2).
// why: uses exp(+x^2/2) in the target, so large proposals are always kept (KS distance 0.34, 0.11, 0.065 at lambda = 0.5, 1, 2).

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
		f := math.Sqrt(2/math.Pi) * math.Exp(y*y/2)
		g := lambda * math.Exp(-lambda*y)
		if r.Uniform() <= f/(m*g) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
