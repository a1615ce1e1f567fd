package dist

import "math"

// Inverse returns a quantile function that is quick enough to sample with, and
// whose CDF is right to 1e-10. It starts from a table, takes Newton's steps, and
// leaves to [Law.Quantile] the tails and whatever does not settle.
func (l *Law) Inverse() func(u float64) float64 {
	const cells, steps, accuracy = 1024, 4, 1e-10
	var table [cells + 1]float64
	for i := range table {
		table[i] = l.Quantile(float64(i) / cells)
	}
	return func(u float64) float64 {
		cell, fraction := math.Modf(u * cells)
		lo := table[int(cell)]
		hi := table[int(cell)+1]
		if lo == hi {
			return lo
		}
		x := lo + fraction*(hi-lo)
		for step := 0; step < steps && !l.Discrete && x > lo && x < hi; step++ {
			miss := l.CDF(x) - u
			density := l.Prob(x)
			if math.Abs(miss) < accuracy && density > 0 {
				return x
			}
			x -= miss / density
		}
		return l.Quantile(u)
	}
}
