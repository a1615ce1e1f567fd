// want: partial 3.6/6
// why: the constant 1/12 gives the right distribution at 256 trials a sample.
// diagnosis: the density has the withdrawn constant 1/12 in place of 12, so only 1 proposal in 256 is kept.

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 16.0 / 9}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := r.Uniform(); r.Uniform() <= y*y*(1-y)/12/res.M {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
