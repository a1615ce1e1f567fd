// want: zero
// why: the count has the right law, but the times are spread evenly over [0, 5].
// diagnosis: the times are spread evenly; given their number, they have a density proportional to the intensity.

package student

import (
	"math"
	"sort"

	"mcgrade/grader/mc"
)

func Arrivals(r *mc.Rand, n int, rate float64) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		out[i] = make([]float64, r.Poisson(rate*(6-math.Cos(5))))
		for j := range out[i] {
			out[i][j] = 5 * r.Uniform()
		}
		sort.Float64s(out[i])
	}
	return out
}
