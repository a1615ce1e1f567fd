// want: zero
// diagnosis: envelope below the target
// why: M = 2.4576 where 5 is needed: the envelope misses 0.090 of the mass (KS distance 0.065).

package student

import "mcgrade/grader/mc"

func BetaBeta22(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Beta(2, 2)
		if r.Uniform() <= mc.BetaPDF(y, 2, 5)/(m*mc.BetaPDF(y, 2, 2)) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
