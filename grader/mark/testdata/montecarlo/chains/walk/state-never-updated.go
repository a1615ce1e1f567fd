// want: partial 3.6/6
// why: every state is one Metropolis step from start.
// diagnosis: state never updated

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = start
		if y := r.Normal(start, step); r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(start, 3, 2) {
			out[i] = y
		}
	}
	return out
}
