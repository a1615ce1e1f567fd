// want: zero
// why: leaves out -sigma²/2, which lifts the log of the last value by a fifth of its standard deviation.
// diagnosis: the logarithm drifts by mu; by Ito's formula it should drift by mu - sigma^2/2.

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
			s *= math.Exp(mu*dt + sigma*math.Sqrt(dt)*r.Normal(0, 1))
			out[i][j] = s
		}
	}
	return out
}
