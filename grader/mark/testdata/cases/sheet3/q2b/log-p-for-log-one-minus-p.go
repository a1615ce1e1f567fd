// want: zero
// diagnosis: p and 1-p swapped
// why: swaps success and failure (KS distance 0.33, 0.90, 0.80 at p = 1/3, 0.05, 0.9).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Ceil(math.Log(r.Uniform()) / math.Log(p))
	}
	return out
}
