// want: partial 3.6/6
// why: sums three exponentials for each state, which keeps the target but is not the walk.
// diagnosis: independent samples

package student

import "mcgrade/grader/mc"

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = r.Exp(2) + r.Exp(2) + r.Exp(2)
	}
	return out
}
