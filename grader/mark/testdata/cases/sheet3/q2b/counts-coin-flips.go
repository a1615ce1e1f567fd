// want: partial 3.6/6
// diagnosis: another route
// why: right distribution, but 1/p uniforms a sample on average in place of one.

package student

import "mcgrade/grader/mc"

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = 1
		for r.Uniform() > p {
			out[i]++
		}
	}
	return out
}
