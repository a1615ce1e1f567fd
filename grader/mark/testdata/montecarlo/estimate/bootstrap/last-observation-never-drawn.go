// want: zero
// why: Index(k - 1) leaves out the last observation, which moves the centre from 3.5 to 3.34 on the public data.
// diagnosis: wrong shape

package student

import "mcgrade/grader/mc"

func BootMeans(r *mc.Rand, n int, data []float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		sum := 0.0
		for range data {
			sum += data[r.Index(len(data)-1)]
		}
		out[i] = sum / float64(len(data))
	}
	return out
}
