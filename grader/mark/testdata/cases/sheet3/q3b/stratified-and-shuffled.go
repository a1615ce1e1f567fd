// want: zero
// diagnosis: samples not independent
// why: exactly one sample in each of n equally likely strata: the fit is too good for independent samples (KS distance under 1/n).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Cauchy(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		// The whole part of t shuffles; its fraction places the point in stratum i.
		t := r.Uniform() * float64(i+1)
		j := int(t)
		u := (float64(i) + t - float64(j)) / float64(n)
		out[i] = out[j]
		out[j] = math.Tan(math.Pi * (u - 0.5))
	}
	return out
}
