// want: zero
// why: p is 0.2% too small (KS distance under 0.002), which only the map from U shows.
// diagnosis: parameter slightly out

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Ceil(math.Log(r.Uniform()) / math.Log(1-0.998*p))
	}
	return out
}
