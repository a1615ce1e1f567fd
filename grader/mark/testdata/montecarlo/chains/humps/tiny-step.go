// want: partial 3.6/6
// why: a walk of step 0.3 keeps the target but hardly ever changes hump.
// diagnosis: steps too short

package student

import "mcgrade/grader/mc"

func TwoHumps(r *mc.Rand, n int, start float64) []float64 {
	f := func(x float64) float64 { return mc.NormalPDF(x, -3, 1) + mc.NormalPDF(x, 3, 1) }
	out := make([]float64, n)
	x := start
	for i := range out {
		y := r.Normal(x, 0.3)
		if r.Uniform() < f(y)/f(x) {
			x = y
		}
		out[i] = x
	}
	return out
}
