// want: zero
// diagnosis: each comparison is getting a fresh uniform; draw one U and use it for all of them.
// why: draws again at each comparison, giving 0.2, 0.32, 0.432, 0.048 (KS distance 0.12).

package student

import "mcgrade/grader/mc"

func Discrete(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		switch {
		case r.Uniform() <= 0.2:
			out[i] = 1
		case r.Uniform() <= 0.4:
			out[i] = 2
		case r.Uniform() <= 0.9:
			out[i] = 3
		default:
			out[i] = 4.5
		}
	}
	return out
}
