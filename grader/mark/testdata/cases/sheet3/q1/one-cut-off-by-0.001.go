// want: zero
// why: 1 has probability 0.201 (KS distance 0.001), which only the map from U shows.
// diagnosis: wrong probabilities

package student

import "mcgrade/grader/mc"

func Discrete(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		switch u := r.Uniform(); {
		case u <= 0.201:
			out[i] = 1
		case u <= 0.4:
			out[i] = 2
		case u <= 0.9:
			out[i] = 3
		default:
			out[i] = 4.5
		}
	}
	return out
}
