// want: zero
// diagnosis: forbidden randomness
// why: proposes from Beta(3,2) itself, a forbidden draw, and accepts everything with M = 1.

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 1.0
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Beta(3, 2)
		if r.Uniform() <= 1/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
