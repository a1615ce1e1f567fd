// want: zero
// diagnosis: samples not independent
// why: the right values in increasing order, so they are not independent.

package student

import (
	"math"
	"sort"

	"mcgrade/grader/mc"
)

func Cauchy(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Tan(math.Pi * (r.Uniform() - 0.5))
	}
	sort.Float64s(out)
	return out
}
