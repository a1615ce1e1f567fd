// want: zero
// diagnosis: forbidden randomness
// why: right distribution, but Beta(2,2) is a forbidden draw in this question.

package student

import "mcgrade/grader/mc"

func BetaBeta13(r *mc.Rand, n int) mc.Result {
	const m = 5.0
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Beta(2, 2)
		if r.Uniform() <= mc.BetaPDF(y, 2, 5)/(m*mc.BetaPDF(y, 2, 2)) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}
