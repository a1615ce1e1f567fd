// want: partial 3/5
// why: right centre, but the control is added, which gives four times the variance of using none.
// diagnosis: the control is being added, which makes the variance worse than with none; subtract it.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func ControlMean(r *mc.Rand, n int) mc.Estimate {
	const beta = 18 - 6*math.E
	y := make([]float64, n)
	for i := range y {
		u := r.Uniform()
		y[i] = math.Exp(u) + beta*(u-0.5)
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
