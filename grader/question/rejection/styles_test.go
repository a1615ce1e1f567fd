package rejection_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcgrade/grader/mc"
	"mcgrade/grader/question/questiontest"
)

// A method is a rejection sampler's mathematics, for a style to arrange.
type method struct {
	keys    string
	m       float64
	propose func(r *mc.Rand) float64
	keep    func(x float64) float64
}

var (
	betaFromUniform = method{
		"target: {family: beta, a: 2, b: 5}, proposal: {family: uniform, min: 0, max: 1}", 2.4576,
		(*mc.Rand).Uniform,
		func(x float64) float64 { return mc.BetaPDF(x, 2, 5) / 2.4576 },
	}
	halfNormal = method{
		"target: {family: normal, mu: 0, sigma: 1, truncate: [0, inf]}, proposal: {family: exponential, rate: 1}", math.Sqrt(2 * math.E / math.Pi),
		func(r *mc.Rand) float64 { return r.Exp(1) },
		func(x float64) float64 { return math.Exp(-(x - 1) * (x - 1) / 2) },
	}
	normalFromCauchy = method{
		"target: {family: normal, mu: 0, sigma: 1}, proposal: {family: cauchy, location: 0, scale: 1}", math.Sqrt(2 * math.Pi / math.E),
		func(r *mc.Rand) float64 { return math.Tan(math.Pi * (r.Uniform() - 0.5)) },
		func(x float64) float64 { return (1 + x*x) / 2 * math.Exp((1-x*x)/2) },
	}
	// The grader cannot see these proposals among the draws.
	betaFromMedians = method{
		"target: {family: beta, a: 3, b: 3}, proposal: {family: beta, a: 2, b: 2}", 1.25,
		func(r *mc.Rand) float64 {
			a := r.Uniform()
			b := r.Uniform()
			c := r.Uniform()
			return max(min(a, b), min(max(a, b), c))
		},
		func(x float64) float64 { return 4 * x * (1 - x) },
	}
	// A flat stretch of f/g lets a decision be skipped.
	trapezium = method{
		"target: {density: 'min(1, 2 - 2*x)', support: [0, 1]}, proposal: {family: uniform, min: 0, max: 1}", 4.0 / 3,
		(*mc.Rand).Uniform,
		func(x float64) float64 { return min(1, 2-2*x) },
	}
)

func (m method) question(t *testing.T, more string) *questiontest.Question {
	t.Helper()
	return questiontest.Set(t, "{id: q, kind: rejection, function: F, marks: 1, check_m: true, draws: [uniform, exp], "+more+", "+m.keys+"}", m.plain())
}

type sampler = func(r *mc.Rand, n int) mc.Result

// oneByOne makes trials until n are kept.
func (m method) oneByOne(trial func(r *mc.Rand) (x float64, kept bool)) sampler {
	return func(r *mc.Rand, n int) mc.Result {
		result := mc.Result{M: m.m}
		for ; len(result.Samples) < n; result.Trials++ {
			if x, kept := trial(r); kept {
				result.Samples = append(result.Samples, x)
			}
		}
		return result
	}
}

func (m method) deciding(keeps func(r *mc.Rand, x float64) bool) sampler {
	return m.oneByOne(func(r *mc.Rand) (float64, bool) {
		x := m.propose(r)
		return x, keeps(r, x)
	})
}

func (m method) plain() sampler {
	return m.deciding(func(r *mc.Rand, x float64) bool { return r.Uniform() <= m.keep(x) })
}

// A batching says how a vectorised sampler goes about it.
type batching struct {
	size                                   func(n, kept int) int
	decisionsFirst, countsToNth, keepsLast bool
}

func (m method) batched(b batching) sampler {
	return func(r *mc.Rand, n int) mc.Result {
		result := mc.Result{M: m.m}
		for len(result.Samples) < n {
			size := b.size(n, len(result.Samples))
			var xs, us []float64
			if b.decisionsFirst {
				us = repeat(r, size, (*mc.Rand).Uniform)
				xs = repeat(r, size, m.propose)
			} else {
				xs = repeat(r, size, m.propose)
				us = repeat(r, size, (*mc.Rand).Uniform)
			}
			for i, x := range xs {
				if !b.countsToNth || len(result.Samples) < n {
					result.Trials++
				}
				if us[i] <= m.keep(x) {
					result.Samples = append(result.Samples, x)
				}
			}
		}
		if b.keepsLast {
			result.Samples = result.Samples[len(result.Samples)-n:]
		}
		result.Samples = result.Samples[:n]
		return result
	}
}

func repeat(r *mc.Rand, count int, draw func(*mc.Rand) float64) []float64 {
	xs := make([]float64, count)
	for i := range xs {
		xs[i] = draw(r)
	}
	return xs
}

func then(s sampler, change func(r *mc.Rand, result *mc.Result)) sampler {
	return func(r *mc.Rand, n int) mc.Result {
		result := s(r, n)
		change(r, &result)
		return result
	}
}

func (m method) styles() map[string]sampler {
	fixed := func(size int) func(n, kept int) int { return func(int, int) int { return size } }
	times := func(factor float64) func(n, kept int) int {
		return func(n, _ int) int { return int(float64(n) * factor) }
	}
	missing := func(factor float64) func(n, kept int) int {
		return func(n, kept int) int { return int(math.Ceil(float64(n-kept) * factor)) }
	}
	pilot := func(size int, counted bool, run sampler) sampler {
		return func(r *mc.Rand, n int) mc.Result {
			repeat(r, size, m.propose)
			result := run(r, n)
			if counted {
				result.Trials += size
			}
			return result
		}
	}
	return map[string]sampler{
		"plain":          m.plain(),
		"one minus U":    m.deciding(func(r *mc.Rand, x float64) bool { return 1-r.Uniform() <= m.keep(x) }),
		"an Exp decides": m.deciding(func(r *mc.Rand, x float64) bool { return r.Exp(1) >= -math.Log(m.keep(x)) }),
		"a rotated U":    m.deciding(func(r *mc.Rand, x float64) bool { return math.Mod(r.Uniform()+0.3, 1) <= m.keep(x) }),
		"a folded U":     m.deciding(func(r *mc.Rand, x float64) bool { return math.Abs(2*r.Uniform()-1) <= m.keep(x) }),
		"a skipped decision": m.deciding(func(r *mc.Rand, x float64) bool {
			return m.keep(x) >= 1 || m.keep(x) > 1e-20 && r.Uniform() <= m.keep(x)
		}),
		"two decisions": m.deciding(func(r *mc.Rand, x float64) bool {
			root := math.Sqrt(m.keep(x))
			if r.Uniform() > root {
				return false
			}
			return r.Uniform() <= root
		}),
		"the decision first": m.oneByOne(func(r *mc.Rand) (float64, bool) {
			u := r.Uniform()
			x := m.propose(r)
			return x, u <= m.keep(x)
		}),
		"an idle draw": m.deciding(func(r *mc.Rand, x float64) bool {
			r.Uniform()
			return r.Uniform() <= m.keep(x)
		}),
		"reversed": then(m.plain(), func(_ *mc.Rand, result *mc.Result) { slices.Reverse(result.Samples) }),
		"shuffled": then(m.plain(), func(r *mc.Rand, result *mc.Result) {
			xs := result.Samples
			for i := range xs {
				k := int(r.Uniform() * float64(i+1))
				xs[i], xs[k] = xs[k], xs[i]
			}
		}),
		"one sample too many": func(r *mc.Rand, n int) mc.Result {
			result := m.plain()(r, n+1)
			result.Samples = result.Samples[:n]
			return result
		},
		"a whole pilot run": func(r *mc.Rand, n int) mc.Result {
			m.plain()(r, 1000)
			return m.plain()(r, n)
		},
		"pilot proposals":          pilot(1000, false, m.plain()),
		"pilot proposals, counted": pilot(1000, true, m.plain()),
		"a pilot, then batches":    pilot(501, false, m.batched(batching{size: times(m.m)})),
		"batches of nM":            m.batched(batching{size: times(m.m)}),
		"batches of n":             m.batched(batching{size: times(1)}),
		"one batch of 10n":         m.batched(batching{size: times(10)}),
		"counted to the nth":       m.batched(batching{size: times(m.m), countsToNth: true}),
		"the last n kept":          m.batched(batching{size: times(2 * m.m), keepsLast: true}),
		"batches of 7":             m.batched(batching{size: fixed(7)}),
		"batches of 1000, U first": m.batched(batching{size: fixed(1000), decisionsFirst: true}),
		"what is missing":          m.batched(batching{size: missing(1)}),
		"a tenth to spare":         m.batched(batching{size: missing(1.1 * m.m), decisionsFirst: true}),
	}
}

func TestEveryCorrectStyleKeepsItsMarks(t *testing.T) {
	for _, m := range []method{betaFromUniform, halfNormal, normalFromCauchy, betaFromMedians, trapezium} {
		q := m.question(t, "samples: 20000")
		t.Run(m.keys, func(t *testing.T) {
			t.Parallel()
			for name, style := range m.styles() {
				for seed := range *questiontest.Seeds / 50 {
					marked := q.Mark(seed, style)
					assert.InDelta(t, 1, marked.Credit, 0, "%s on seed %d: %v %v", name, seed, marked.Failed, marked.Diagnoses)
				}
			}
		})
	}
}

func TestASignMayBeDrawnAtAnyTime(t *testing.T) {
	sign := func(r *mc.Rand) float64 { return math.Copysign(1, r.Uniform()-0.5) }
	laplace := method{
		"target: {family: normal, mu: 0, sigma: 1}, proposal: {family: laplace, location: 0, scale: 1}", halfNormal.m,
		func(r *mc.Rand) float64 { return r.Exp(1) * sign(r) },
		func(x float64) float64 { return halfNormal.keep(math.Abs(x)) },
	}
	onAcceptance := laplace.oneByOne(func(r *mc.Rand) (float64, bool) {
		x := -math.Log(r.Uniform())
		if r.Uniform() > laplace.keep(x) {
			return 0, false
		}
		return x * sign(r), true
	})
	atTheEnd := then(halfNormal.plain(), func(r *mc.Rand, result *mc.Result) {
		for i := range result.Samples {
			result.Samples[i] *= sign(r)
		}
	})
	q := laplace.question(t, "samples: 20000")
	for _, s := range []sampler{laplace.plain(), onAcceptance, atTheEnd} {
		assert.Empty(t, q.Mark(1, s).Failed)
	}
}

// wasteful is the method with twice the best M, which it does not admit to.
func (m method) wasteful() method {
	keep := m.keep
	m.keep = func(x float64) float64 { return keep(x) / 2 }
	return m
}

func TestNoStyleHidesTwiceTheBestM(t *testing.T) {
	halved := func(_ *mc.Rand, result *mc.Result) { result.Trials /= 2 }
	for _, m := range []method{betaFromUniform, halfNormal} {
		q := m.question(t, "samples: 20000")
		styles := m.wasteful().styles()
		for _, name := range []string{"plain", "one minus U", "an Exp decides", "the decision first", "reversed", "pilot proposals", "batches of nM", "batches of 7"} {
			assert.Contains(t, q.Mark(1, styles[name]).Failed, "acceptance-rate", name)
			assert.Contains(t, q.Mark(1, then(styles[name], halved)).Failed, "acceptance-rate", name)
		}
	}
}
