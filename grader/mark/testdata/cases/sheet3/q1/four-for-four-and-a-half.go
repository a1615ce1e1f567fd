// want: zero
// diagnosis: wrong probabilities
// why: returns 4 in place of 4.5, so 10% of the samples are outside the support.

package student

import "mcgrade/grader/mc"

func Discrete(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		switch u := r.Uniform(); {
		case u <= 0.2:
			out[i] = 1
		case u <= 0.4:
			out[i] = 2
		case u <= 0.9:
			out[i] = 3
		default:
			out[i] = 4
		}
	}
	return out
}
