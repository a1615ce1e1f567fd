// Package reference holds the model answers. It is an ordinary submission:
// mark it with "grade reference".
package reference

import "mcgrade/grader/mc"

// reject is the rejection method. It draws proposals until n are kept, keeping
// y with probability keep(y) = f(y) / (m g(y)).
func reject(r *mc.Rand, n int, m float64, propose func() float64, keep func(y float64) float64) mc.Result {
	result := mc.Result{Samples: make([]float64, 0, n), M: m}
	for len(result.Samples) < n {
		result.Trials++
		if y := propose(); r.Uniform() <= keep(y) {
			result.Samples = append(result.Samples, y)
		}
	}
	return result
}

// invert is the inverse transform method: n values of quantile(U).
func invert(r *mc.Rand, n int, quantile func(u float64) float64) []float64 {
	samples := make([]float64, n)
	for i := range samples {
		samples[i] = quantile(r.Uniform())
	}
	return samples
}
