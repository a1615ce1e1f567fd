// want: zero
// diagnosis: wrong probabilities
// why: picks from 0..50 where 1..50 was meant, so 1 has probability 11/51 (KS distance 0.016).

package student

import "mcgrade/grader/mc"

func Discrete(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		switch ticket := int(51 * r.Uniform()); {
		case ticket <= 10:
			out[i] = 1
		case ticket <= 20:
			out[i] = 2
		case ticket <= 45:
			out[i] = 3
		default:
			out[i] = 4.5
		}
	}
	return out
}
