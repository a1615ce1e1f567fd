// want: partial 3/5
// why: right centre and an honest error, but n is ignored, so the variance is n/50 times the model answer's.
// diagnosis: n ignored

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	y := make([]float64, 50)
	for i := range y {
		x := b * r.Uniform()
		y[i] = b * math.Exp(-x*x)
	}
	var mean, variance float64
	for _, v := range y {
		mean += v / float64(len(y))
	}
	for _, v := range y {
		variance += (v - mean) * (v - mean) / float64(len(y)-1)
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance / float64(len(y)))}
}
