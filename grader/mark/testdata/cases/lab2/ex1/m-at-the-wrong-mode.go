// want: partial 4.2/7
// diagnosis: envelope below the target
// why: M = f(1/6) = 2.411 is only 1.9% under the best constant, yet the envelope misses 0.0022 of the mass.

package student

import "mcgrade/grader/mc"

func BetaUniform(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(1.0/6, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if r.Uniform() <= mc.BetaPDF(y, 2, 5)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
