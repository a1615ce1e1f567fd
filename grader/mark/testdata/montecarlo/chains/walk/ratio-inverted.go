// want: zero
// why: accepts with f(x)/f(y), so the chain runs away from the mode.
// diagnosis: runs away

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, step)
		if y > 0 && r.Uniform() < mc.GammaPDF(x, 3, 2)/mc.GammaPDF(y, 3, 2) {
			x = y
		}
		out[i] = x
	}
	return out
}
