// want: zero
// diagnosis: samples capped
// why: U is held within [0.001, 0.999], so 0.1% of the samples pile up at each of -318.3 and 318.3.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Cauchy(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		u := math.Min(math.Max(r.Uniform(), 0.001), 0.999)
		out[i] = math.Tan(math.Pi * (u - 0.5))
	}
	return out
}
