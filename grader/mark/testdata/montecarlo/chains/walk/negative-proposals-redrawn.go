// want: zero
// why: redraws until the proposal is positive, with no correction for the asymmetry that this brings.
// diagnosis: negative proposals seem to be drawn again, which makes the proposal asymmetric; just reject them.

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, step)
		for y <= 0 {
			y = r.Normal(x, step)
		}
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x = y
		}
		out[i] = x
	}
	return out
}
