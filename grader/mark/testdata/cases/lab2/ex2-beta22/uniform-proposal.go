// want: partial 3.6/6
// diagnosis: another proposal
// why: right distribution, but from a uniform proposal: M = 2.4576 and rate 0.4069, where Beta(2,2) gives 5 and 0.2.

package student

import "mcgrade/grader/mc"

func BetaBeta22(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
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
