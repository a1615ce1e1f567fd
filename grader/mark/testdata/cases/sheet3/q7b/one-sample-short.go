// want: zero
// diagnosis: length off by one
// why: returns n-1 samples.

package student

import "mcgrade/grader/mc"

func F0(r *mc.Rand, n int) []float64 {
	var out []float64
	for i := 1; i < n; i++ {
		out = append(out, 1/(1-r.Uniform()))
	}
	return out
}
