// want: zero
// why: := declares a new x inside the if, so the chain stays at start.
// diagnosis: never moves

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, step)
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x := y
			_ = x
		}
		out[i] = x
	}
	return out
}
