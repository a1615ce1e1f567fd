package stat

import "math"

const maxClasses = 8

// Classes is a sample in its original order, each value replaced by the octile
// of the sample that it falls in. Ties and small samples give fewer classes.
type Classes struct {
	of    []uint8
	count int
}

// Classify prepares values, whose sorted form is s, for [Classes.Order].
func Classify(values []float64, s Sorted) Classes {
	share := math.Sqrt(minExpected / float64(len(s)/2))
	edges := cuts(min(maxClasses, int(1/share)), share, s.Quantile, s.CDF)
	c := Classes{make([]uint8, len(values)), len(edges) + 1}
	for i, x := range values {
		var class uint8
		for _, edge := range edges {
			// The sign bit, not a comparison: this branch could never be predicted.
			class += uint8(math.Float64bits(edge-x+0) >> 63)
		}
		c.of[i] = class
	}
	return c
}

// Order is the chi-square test of independence on disjoint pairs of values lag
// apart. It uses the sample's own margins, so a wrong distribution is not
// mistaken for dependence. With one class there is no test, and ok is false.
func (c Classes) Order(lag int, alpha float64) (v Verdict, ok bool) {
	if c.count < 2 {
		return Verdict{}, false
	}
	var cells [maxClasses][maxClasses]float64
	for start := 0; start+2*lag <= len(c.of); start += 2 * lag {
		for i := start; i < start+lag; i++ {
			cells[c.of[i]][c.of[i+lag]]++
		}
	}
	var rows, columns [maxClasses]float64
	pairs := 0.0
	for i, row := range cells {
		for j, count := range row {
			rows[i] += count
			columns[j] += count
			pairs += count
		}
	}
	t := 0.0
	for i, row := range cells {
		for j, count := range row {
			if expected := rows[i] * columns[j] / pairs; expected > 0 {
				t += (count - expected) * (count - expected) / expected
			}
		}
	}
	df := float64((c.count - 1) * (c.count - 1))
	threshold := chiSquareCritical(df, alpha)
	return Verdict{t, threshold, chiSquareP(df, t), t > threshold}, true
}
