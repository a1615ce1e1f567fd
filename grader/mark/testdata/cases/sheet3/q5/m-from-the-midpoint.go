// want: zero
// diagnosis: envelope below the target
// why: M = f(1/2) = 1.5 is under 16/9: the envelope misses 0.057 of the mass (KS distance 0.020).

package student

import "mcgrade/grader/mc"

func Beta32(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(0.5, 3, 2)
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
