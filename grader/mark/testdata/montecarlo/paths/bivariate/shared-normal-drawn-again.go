// want: zero
// why: right marginals, but a fresh draw stands where the first coordinate should, so the two are independent.
// diagnosis: coordinates independent

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Bivariate(r *mc.Rand, n int, rho float64) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		out[i] = []float64{r.Normal(0, 1), rho*r.Normal(0, 1) + math.Sqrt(1-rho*rho)*r.Normal(0, 1)}
	}
	return out
}
