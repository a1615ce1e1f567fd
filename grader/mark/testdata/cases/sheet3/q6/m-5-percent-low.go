// want: partial 2.4/6 or partial 3.6/6
// diagnosis: envelope below the target
// why: M is 95% of the best constant; at lambda = 1 the envelope misses 0.010 of the mass.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	m := 0.95 * math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2) / lambda
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Exp(lambda)
		f := 2 * mc.NormalPDF(y, 0, 1)
		g := lambda * math.Exp(-lambda*y)
		if r.Uniform() <= f/(m*g) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
