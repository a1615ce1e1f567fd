// want: full
// why: the samples are uniform draws, but the proposal is Beta(2,1); M = 1.5.

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 1.5}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := max(r.Uniform(), r.Uniform()); r.Uniform() <= 4*y*(1-y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
