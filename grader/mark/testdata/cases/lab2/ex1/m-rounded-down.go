// want: partial 4.2/7
// diagnosis: envelope below the target
// why: M = 2.4 is under 2.4576: the envelope misses 0.0030 of the mass (KS distance 0.0017).

package student

import "mcgrade/grader/mc"

func BetaUniform(r *mc.Rand, n int) mc.Result {
	const m = 2.4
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
