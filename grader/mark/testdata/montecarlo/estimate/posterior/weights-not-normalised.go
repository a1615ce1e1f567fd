// want: zero
// why: divides the weighted sum by n, not by the sum of the weights, so the centre is near 0.
// diagnosis: the weighted sum is divided by n; the posterior's constant is unknown, so divide by the sum of the weights.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func PosteriorMean(r *mc.Rand, n int, data []float64) mc.Estimate {
	y := make([]float64, n)
	for i := range y {
		theta := r.Normal(0, 1)
		y[i] = theta
		for _, x := range data {
			y[i] /= math.Pi * (1 + (x-theta)*(x-theta))
		}
	}
	var mean, variance float64
	for _, v := range y {
		mean += v / float64(len(y))
	}
	for _, v := range y {
		variance += (v - mean) * (v - mean) / float64(len(y)-1)
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance / float64(n))}
}
