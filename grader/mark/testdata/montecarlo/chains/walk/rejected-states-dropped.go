// want: zero
// why: records only the accepted moves, which favours the states that are easy to leave.
// diagnosis: rejected states dropped

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	var out []float64
	x := start
	for len(out) < n {
		y := r.Normal(x, step)
		if r.Uniform() < mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2) {
			x = y
			out = append(out, x)
		}
	}
	return out
}
