// Package stat holds the grader's statistical tests. Each takes the
// probability alpha with which it may reject a correct sampler, and returns
// its evidence with its verdict.
package stat

import (
	"math"
	"sort"
)

// A Verdict is the outcome of one test.
type Verdict struct {
	Statistic float64
	Threshold float64 // the value of the statistic at which the verdict turns
	P         float64 // the chance, at most, that a correct sampler looks this bad
	Reject    bool
}

// Sorted is a sample in increasing order, with no NaN.
type Sorted []float64

// Sort returns the values in order. It is a radix sort, several times quicker
// than comparing on samples of the size that we mark.
func Sort(values []float64) Sorted {
	const width, digits = 11, 6
	const mask = 1<<width - 1
	keys, spare := make([]uint64, len(values)), make([]uint64, len(values))
	var counts [digits][1 << width]uint32
	for i, x := range values {
		// Flipping the sign bit, and all bits of a negative, orders floats as integers.
		bits := math.Float64bits(x)
		key := bits ^ (uint64(int64(bits)>>63) | 1<<63)
		keys[i] = key
		for d := range digits {
			counts[d][key>>(d*width)&mask]++
		}
	}
	for d := range digits {
		next, start := &counts[d], uint32(0)
		if len(keys) == 0 || int(next[keys[0]>>(d*width)&mask]) == len(keys) {
			continue
		}
		for i, count := range next {
			next[i], start = start, start+count
		}
		for _, key := range keys {
			digit := key >> (d * width) & mask
			spare[next[digit]] = key
			next[digit]++
		}
		keys, spare = spare, keys
	}
	sorted := make(Sorted, len(keys))
	for i, key := range keys {
		sorted[i] = math.Float64frombits(key ^ (uint64(int64(^key)>>63) | 1<<63))
	}
	return sorted
}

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
