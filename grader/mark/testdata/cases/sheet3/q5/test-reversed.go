// want: zero
// diagnosis: test reversed
// why: keeps the proposals that it should reject (KS distance 0.51).

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 16.0 / 9
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if r.Uniform() > 12*y*y*(1-y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
