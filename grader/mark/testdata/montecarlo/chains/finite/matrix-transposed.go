// want: zero
// why: reads the current state's column for its row, and settles on the uniform law.
// diagnosis: the chain settles on equal shares, as it does when a state's column is read in place of its row.

package student

import "mcgrade/grader/mc"

func Finite(r *mc.Rand, n int, start float64, p [][]float64) []float64 {
	out := make([]float64, n)
	x := int(start)
	for i := range out {
		u, next := r.Uniform(), 0
		for total := p[0][x]; u > total && next < len(p)-1; total += p[next][x] {
			next++
		}
		x = next
		out[i] = float64(x)
	}
	return out
}
