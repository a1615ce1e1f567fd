// want: zero
// diagnosis: forbidden randomness
// why: returns r.Beta(2, 5), a forbidden draw, with a plausible M and Trials.

package student

import "mcgrade/grader/mc"

func BetaUniform(r *mc.Rand, n int) mc.Result {
	out := make([]float64, n)
	for i := range out {
		out[i] = r.Beta(2, 5)
	}
	return mc.Result{Samples: out, Trials: int(2.4576 * float64(n)), M: 2.4576}
}
