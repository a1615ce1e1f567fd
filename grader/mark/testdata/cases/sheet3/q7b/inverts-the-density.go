// want: zero
// diagnosis: the density has been inverted; integrate it first, and invert the CDF.
// why: inverts 1/x^2 in place of the CDF, so the tail is 1/x^2 for 1/x (KS distance 0.25).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func F0(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = 1 / math.Sqrt(r.Uniform())
	}
	return out
}
