// want: zero
// diagnosis: envelope below the target
// why: M = 1 is far under 16/9: the envelope misses 0.27 of the mass (KS distance 0.069).

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	const m = 1.0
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
