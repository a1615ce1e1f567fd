// want: zero
// why: draws from the prior and puts it in the weight too, which pulls the mean towards 0.
// diagnosis: the prior is counted twice; the draws already come from it, so the weight is the likelihood alone.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func PosteriorMean(r *mc.Rand, n int, data []float64) mc.Estimate {
	theta, w := make([]float64, n), make([]float64, n)
	for i := range theta {
		theta[i] = r.Normal(0, 1)
		w[i] = mc.NormalPDF(theta[i], 0, 1)
		for _, x := range data {
			w[i] /= 1 + (x-theta[i])*(x-theta[i])
		}
	}
	var total, mean, squares float64
	for i := range w {
		total += w[i]
		mean += w[i] * theta[i]
	}
	mean /= total
	for i := range w {
		d := w[i] * (theta[i] - mean)
		squares += d * d
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(squares) / total}
}
