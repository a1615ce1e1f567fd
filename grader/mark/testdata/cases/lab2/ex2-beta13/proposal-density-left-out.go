// want: zero
// diagnosis: proposal density left out
// why: accepts with f/M in place of f/(M g) (KS distance 0.15).

package student

import "mcgrade/grader/mc"

func BetaBeta13(r *mc.Rand, n int) mc.Result {
	const m = 40.0 / 27
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Beta(1, 3)
		if r.Uniform() <= mc.BetaPDF(y, 2, 5)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
