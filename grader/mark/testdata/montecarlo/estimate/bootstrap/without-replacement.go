// want: zero
// why: shuffles the data, so every mean is the sample mean.
// diagnosis: one value repeated

package student

import (
	"slices"

	"mcgrade/grader/mc"
)

func BootMeans(r *mc.Rand, n int, data []float64) []float64 {
	pool := slices.Clone(data)
	out := make([]float64, n)
	for i := range out {
		sum := 0.0
		for j := range pool {
			k := j + r.Index(len(pool)-j)
			pool[j], pool[k] = pool[k], pool[j]
			sum += pool[j]
		}
		out[i] = sum / float64(len(pool))
	}
	return out
}
