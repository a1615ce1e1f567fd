package stat

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcgrade/grader/draw"
)

func TestTheBestCentreIsFoundExactly(t *testing.T) {
	s := draw.NewStream(1)
	for range 50 {
		values := make([]float64, 30)
		for i := range values {
			values[i] = s.Normal() + 5*s.Index(3)
		}
		searched := math.Inf(1)
		for c := -5.0; c < 15; c += 0.002 {
			sum := 0.0
			for _, x := range values {
				sum += min((x-c)*(x-c), 9)
			}
			searched = min(searched, sum)
		}
		assert.InDelta(t, searched, Sort(values).leastCappedSquares(9), 1e-4)
	}
}

// Each law has a mean of 0 and a variance of just 1, which is the worst that the tests must allow.
func TestCentreAndSpreadKeepTheirAlphaOnAnyTails(t *testing.T) {
	const alpha, trials = 0.05, 400
	s := draw.NewStream(2)
	rare := func() float64 { return (math.Floor(s.Uniform()+0.002) - 0.002) / math.Sqrt(0.002*0.998) }
	pareto := func() float64 { return (math.Pow(s.Uniform(), -1/2.5) - 5.0/3) / math.Sqrt(20.0/9) }
	edge := func() float64 { return 3 * math.Floor(s.Uniform()+1.0/9) * (2*s.Index(2) - 1) }
	for _, next := range []func() float64{s.Normal, rare, pareto, edge} {
		var centre, spread float64
		for range trials {
			values := make([]float64, 500)
			for i := range values {
				values[i] = next()
			}
			if Centre(values, 0, alpha).Reject {
				centre++
			}
			if Spread(values, alpha).Reject {
				spread++
			}
		}
		assert.Less(t, max(centre, spread), alpha*trials)
	}
}

func TestTheBoundsAreThoseWorkedByHand(t *testing.T) {
	// 100 (0.3 ln(0.3/0.5) + 0.7 ln(0.7/0.5)), and twice that for two samples either side of a half.
	assert.InDelta(t, 8.22829, MeanAtLeast(0.3, 0.5, 100, 0.01).Statistic, 1e-5)
	assert.False(t, MeanAtLeast(0.9, 0.5, 100, 0.01).Reject)
	assert.InDelta(t, 16.45658, TwoShares(0.7, 100, 0.3, 100, 0, 0.01).Statistic, 1e-5)
	// With ln(2/alpha) = 1 and two values, λ is 1, and ψ(2) is ln 5.
	assert.InDelta(t, 2*math.Log(5), Centre([]float64{-3, -3}, 1, 2/math.E).Statistic, 1e-12)
}
