// want: partial 3/5
// why: right centre, but the control is a second uniform: 2n draws and 120 times the variance.
// diagnosis: worse than plain sampling

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func ControlMean(r *mc.Rand, n int) mc.Estimate {
	const beta = 18 - 6*math.E
	y := make([]float64, n)
	for i := range y {
		y[i] = math.Exp(r.Uniform()) - beta*(r.Uniform()-0.5)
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
