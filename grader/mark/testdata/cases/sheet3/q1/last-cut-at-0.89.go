// want: zero
// diagnosis: wrong probabilities
// why: 4.5 has probability 0.11 in place of 0.10 (KS distance 0.010).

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
		case u <= 0.89:
			out[i] = 3
		default:
			out[i] = 4.5
		}
	}
	return out
}
