// want: partial 3.6/6
// why: passes the variance to Normal, which keeps the target but is a walk of another step.
// diagnosis: parameter squared

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, step*step)
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x = y
		}
		out[i] = x
	}
	return out
}
