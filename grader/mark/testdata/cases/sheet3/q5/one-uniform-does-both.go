// want: zero
// diagnosis: one draw a trial
// why: the proposal also decides itself, so the samples are uniform on [0.18, 0.82] (KS distance 0.19).

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 16.0 / 9
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if y <= 12*y*y*(1-y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
