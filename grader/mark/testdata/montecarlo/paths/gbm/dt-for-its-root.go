// want: zero
// why: scales the noise by dt, so the paths have 1/steps of the right variance on the log scale.
// diagnosis: the noise of a step is scaled by dt; it is the variance that is dt, so take its root.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func GBM(r *mc.Rand, n int, mu, sigma float64, steps int) [][]float64 {
	dt := 1 / float64(steps)
	out := make([][]float64, n)
	for i := range out {
		out[i] = make([]float64, steps)
		s := 1.0
		for j := range out[i] {
			s *= math.Exp((mu-sigma*sigma/2)*dt + sigma*r.Normal(0, dt))
			out[i][j] = s
		}
	}
	return out
}
