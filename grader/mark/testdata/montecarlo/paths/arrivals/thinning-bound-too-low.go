// want: zero
// why: thins a process of intensity rate, so the intensity is cut off wherever sin t is positive.
// diagnosis: the intensity is cut off at rate; thinning needs a bound that is never below it, such as 2 rate.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Arrivals(r *mc.Rand, n int, rate float64) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		for t := r.Exp(rate); t <= 5; t += r.Exp(rate) {
			if r.Uniform() < 1+math.Sin(t) {
				out[i] = append(out[i], t)
			}
		}
	}
	return out
}
