// Package stat holds the grader's statistical tests. Each takes the
// probability alpha with which it may reject a correct sampler, and returns
// its evidence with its verdict.
package stat

import (
	"math"
	"slices"
	"sort"
	"sync"

	"mcgrade/grader/dist"
)

// A Verdict is the outcome of one test.
type Verdict struct {
	Statistic float64
	Threshold float64 // the value of the statistic at which the verdict turns
	P         float64 // the chance, at most, that a correct sampler looks this bad
	Reject    bool
}

// NotFinite reports whether x is NaN or infinite.
func NotFinite(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) }

// Close reports whether got is within a relative tolerance of want.
func Close(got, want, tolerance float64) bool {
	return !NotFinite(want) && math.Abs(got-want) <= tolerance*math.Abs(want)
}

// Sorted is a sample in increasing order, with no NaN.
type Sorted []float64

// Sort returns the values in order. It is a radix sort on their leading 33
// bits, after which few are out of place: five times quicker than comparing.
func Sort(values []float64) Sorted {
	const width, passes = 11, 3
	const mask, ignored = 1<<width - 1, 64 - passes*width
	var counts [passes][1 << width]int
	for _, x := range values {
		key := dist.Ordinal(x) >> ignored
		counts[0][key&mask]++
		counts[1][key>>width&mask]++
		counts[2][key>>(2*width)]++
	}
	sorted := make(Sorted, len(values))
	spare := scratch.Get().(*[]float64)
	defer scratch.Put(spare)
	*spare = slices.Grow((*spare)[:0], len(values))[:len(values)]
	for pass, to := range [passes][]float64{sorted, *spare, sorted} {
		next := &counts[pass]
		start := 0
		for i, count := range next {
			next[i] = start
			start += count
		}
		for _, x := range values {
			digit := dist.Ordinal(x) >> (ignored + pass*width) & mask
			to[next[digit]] = x
			next[digit]++
		}
		values = to
	}
	for start, i := 0, 1; i <= len(sorted); i++ {
		if i == len(sorted) || dist.Ordinal(sorted[i])>>ignored != dist.Ordinal(sorted[start])>>ignored {
			if i-start > 1 {
				slices.Sort(sorted[start:i])
			}
			start = i
		}
	}
	return sorted
}

var scratch = sync.Pool{New: func() any { return new([]float64) }}

// Below counts the values under x.
func (s Sorted) Below(x float64) int { return sort.SearchFloat64s(s, x) }

// UpTo counts the values that are at most x.
func (s Sorted) UpTo(x float64) int {
	return sort.Search(len(s), func(i int) bool { return s[i] > x })
}

// CDF is the share of the values that are at most x.
func (s Sorted) CDF(x float64) float64 { return float64(s.UpTo(x)) / float64(len(s)) }

// Quantile is the value that a share p of the sample lies under.
func (s Sorted) Quantile(p float64) float64 { return s[min(int(p*float64(len(s))), len(s)-1)] }

// Max is the largest value.
func (s Sorted) Max() float64 { return s[len(s)-1] }
