// want: zero
// diagnosis: envelope below the target
// why: M = f(2/7) = 2.231 is under 2.4576: the envelope misses 0.023 of the mass (KS distance 0.011).

package student

import "mcgrade/grader/mc"

func BetaUniform(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(2.0/7, 2, 5)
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
