// want: partial 3.6/6
// diagnosis: M larger than need be
// why: right distribution, but M = 2 with a uniform proposal is 12.5% above the best constant; rate 0.5.

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 2.0
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if r.Uniform() <= 12*y*y*(1-y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
