// want: partial 3.6/6
// why: accepts with f(y)/(f(x) + f(y)), which keeps the target but moves less often than Metropolis.
// diagnosis: Barker's rule

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, step)
		fx, fy := mc.GammaPDF(x, 3, 2), mc.GammaPDF(y, 3, 2)
		if r.Uniform() < fy/(fx+fy) {
			x = y
		}
		out[i] = x
	}
	return out
}
