package draw

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFastFunctionsAgreeWithPackageMath(t *testing.T) {
	s := NewStream(1)
	for range 200_000 {
		u := s.Uniform()
		for _, x := range []float64{u, 1 - u*1e-9, 1 + u/100, math.Exp(1400 * (u - 0.5))} {
			if want := math.Log(x); math.Abs(FastLog(x)-want) > 1e-13*math.Abs(want) {
				t.Fatalf("FastLog(%v) = %v, want %v", x, FastLog(x), want)
			}
		}
		for _, x := range []float64{u - 0.5, 1400 * (u - 0.5)} {
			if want := math.Exp(x); math.Abs(FastExp(x)-want) > 1e-13*want {
				t.Fatalf("FastExp(%v) = %v, want %v", x, FastExp(x), want)
			}
		}
	}
	assert.Zero(t, FastLog(1))
	assert.Negative(t, FastLog(1-0x1p-53))
	assert.True(t, math.IsInf(FastLog(0), -1))
	assert.Zero(t, FastExp(math.Inf(-1)))
	assert.True(t, math.IsNaN(FastExp(math.NaN())))
}

func TestScrambleIsSplitMix64(t *testing.T) {
	// The first output of the published generator from state 0.
	assert.Equal(t, uint64(0xe220a8397b1dcdaf), scramble(0x9e3779b97f4a7c15))
}

func TestUniformIsAnOddMultiple(t *testing.T) {
	s := NewStream(2)
	for range 10_000 {
		u := s.Uniform()
		require.True(t, u > 0 && u < 1 && math.Mod(u*0x1p53, 2) == 1, u)
	}
}

// streamBefore is the stream whose next bits are those given. It undoes each step of scramble.
func streamBefore(z uint64) Stream {
	z = (z ^ z>>31 ^ z>>62) * 0x319642b2d24d8ec3
	z = (z ^ z>>27 ^ z>>54) * 0x96de1b173f119089
	return Stream{state: z ^ z>>30 ^ z>>60 - 0x9e3779b97f4a7c15}
}

func TestTheLargestUniformGivesTheLastIndex(t *testing.T) {
	sizes := NewStream(4)
	for range 10_000 {
		k := math.Floor(math.Exp2(52 * sizes.Uniform()))
		s := streamBefore(math.MaxUint64)
		require.InDelta(t, k-1, s.Index(k), 0)
	}
}

func TestRepeatsAreRecordedLikeAnyOtherDraw(t *testing.T) {
	calls := []Call{{Kind: Uniform}, {Exp, 2, 0}, {Normal, 2, 0}, {Normal, 2, 1}, {Normal, 3, 1}}
	var made []Call
	var sequence []uint8
	m := NewMeter(1, func(recent []uint8) { sequence = append(sequence, recent...) })
	s := NewStream(5)
	for len(made) < 10*PulseEvery {
		c := calls[int(s.Index(float64(len(calls))))]
		for range int(s.Poisson(3)) {
			made = append(made, c)
			switch {
			case c.Kind == Uniform && m.Count():
				m.Pulse()
			case c.Kind != Uniform && !m.Repeat(c.Kind, c.A, c.B):
				m.Note(c.Kind, c.A, c.B)
			}
		}
	}
	tallies := m.Record().Tallies
	var recorded []Call
	for _, tally := range append(sequence, m.Unreported()...) {
		recorded = append(recorded, tallies[tally].Call)
		tallies[tally].Count--
	}
	assert.Equal(t, made, recorded)
	for _, left := range tallies {
		assert.Zero(t, left.Count, left.Call)
	}
}

func TestAFloodOfCallsCannotHideAFrequentOne(t *testing.T) {
	pulses := 0
	m := NewMeter(1, func([]uint8) { pulses++ })
	frequent := Call{Beta, 3, 2}
	for i := range 100 {
		m.Note(Exp, float64(i+1), 0)
	}
	for range 30_000 {
		m.Note(Beta, 3, 2)
	}
	assert.Contains(t, m.Record().Tallies, Tally{frequent, 30_000})
	assert.Equal(t, 30_100, m.Total)
	assert.Equal(t, 100-(MaxTallies-2), m.Record().Evicted[Exp])
	assert.Equal(t, 30_100/PulseEvery, pulses)
	assert.Len(t, m.Unreported(), 30_100%PulseEvery)
}

func TestAFloodOfOneKindIsCountedAndStillShowsAFrequentCall(t *testing.T) {
	m := NewMeter(1, func([]uint8) {})
	frequent := Call{Normal, 0, 1}
	for i := range 50_000 {
		m.Note(Normal, float64(i+1), 1)
	}
	for range 1000 {
		m.Note(Normal, 0, 1)
	}
	counted := m.Record().Evicted[Normal]
	for _, tally := range m.Record().Tallies {
		counted += tally.Count
	}
	assert.Equal(t, 51_000, counted)
	assert.Zero(t, m.Record().Tallies[0].Count)
	assert.True(t, slices.ContainsFunc(m.Record().Tallies, func(t Tally) bool { return t.Call == frequent }))
}

func TestACallInOneOfAHundredDrawsShowsThroughAFlood(t *testing.T) {
	frequent := Call{Normal, 0, 1}
	for seed := range uint64(20) {
		m := NewMeter(1, func([]uint8) {})
		s := NewStream(seed)
		for range 100_000 {
			c := Call{Normal, s.Uniform(), 1}
			if c.A < 0.01 {
				c = frequent
			}
			if !m.Repeat(c.Kind, c.A, c.B) {
				m.Note(c.Kind, c.A, c.B)
			}
		}
		assert.True(t, slices.ContainsFunc(m.Record().Tallies, func(t Tally) bool { return t.Call == frequent }), seed)
	}
}

func TestTheZigguratHasTheRightMassInEveryBand(t *testing.T) {
	const n, width = 10_000_000, 0.05
	s := NewStream(3)
	counts := [90]float64{}
	for range n {
		counts[min(int(math.Abs(s.Normal())/width), len(counts)-1)]++
	}
	for band, count := range counts {
		want := n * math.Erfc(float64(band)*width/math.Sqrt2)
		if band < len(counts)-1 {
			want -= n * math.Erfc(float64(band+1)*width/math.Sqrt2)
		}
		assert.InDelta(t, want, count, 4.5*math.Sqrt(want), "band %d", band)
	}
	assert.InEpsilon(t, layerArea, edges[layers-1]*(1-bell(edges[layers-1])), 1e-7, "the top layer closes the stack")
}
