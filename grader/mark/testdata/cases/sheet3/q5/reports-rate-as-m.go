// want: partial 3.6/6
// diagnosis: 1/M reported
// why: samples and trials are right, but the M reported is 9/16, the reciprocal of the 16/9 in use.

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 16.0 / 9
	res := mc.Result{M: 1 / m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if r.Uniform() <= 12*y*y*(1-y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
