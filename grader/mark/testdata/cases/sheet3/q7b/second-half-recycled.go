// want: zero
// diagnosis: samples not independent
// why: makes n draws, then copies the first half over the second, so every value appears twice.

package student

import "mcgrade/grader/mc"

func F0(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = 1 / (1 - r.Uniform())
	}
	copy(out[n/2:], out[:n/2])
	return out
}
