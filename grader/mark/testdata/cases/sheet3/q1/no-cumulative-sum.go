// want: zero
// diagnosis: U is being compared with the probabilities themselves; compare it with their running totals.
// why: compares U with the raw probabilities, giving 0.2, 0, 0.3, 0.5 (KS distance 0.40).

package student

import "mcgrade/grader/mc"

func Discrete(r *mc.Rand, n int) []float64 {
	value := [4]float64{1, 2, 3, 4.5}
	prob := [4]float64{0.2, 0.2, 0.5, 0.1}
	out := make([]float64, n)
	for i := range out {
		u := r.Uniform()
		k := 0
		for k < 3 && u > prob[k] {
			k++
		}
		out[i] = value[k]
	}
	return out
}
