// want: zero
// diagnosis: nothing rejected
// why: returns the f0 proposals as they come (KS distance 0.073, 0.27, 0.40 at a = 0.5, 5, 20).

package student

import "mcgrade/grader/mc"

func Fa(r *mc.Rand, n int, a float64) mc.Result {
	out := make([]float64, n)
	for i := range out {
		out[i] = 1 / (1 - r.Uniform())
	}
	return mc.Result{Samples: out, Trials: n, M: 1}
}
