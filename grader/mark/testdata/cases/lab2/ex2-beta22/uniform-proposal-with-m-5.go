// want: partial 3.6/6
// why: the M and rate of Beta(2,2) proposals, but the proposals are uniform.
// diagnosis: another proposal

package student

import "mcgrade/grader/mc"

func BetaBeta22(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 5}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := r.Uniform(); r.Uniform() <= mc.BetaPDF(y, 2, 5)/5 {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
