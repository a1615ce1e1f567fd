// want: partial 2.4/4
// why: draws every state from the row of start.
// diagnosis: state never updated

package student

import "mcgrade/grader/mc"

func Finite(r *mc.Rand, n int, start float64, p [][]float64) []float64 {
	out := make([]float64, n)
	row := p[int(start)]
	for i := range out {
		u, x := r.Uniform(), 0
		for total := row[0]; u > total && x < len(row)-1; total += row[x] {
			x++
		}
		out[i] = float64(x)
	}
	return out
}
