package stat

import (
	"cmp"
	"math"
	"slices"
)

// A Sketch is a sample's exact empirical CDF at evenly spaced ranks, and at more
// toward each end. It is small enough to store, and a distance measured on it
// is never too large, and too small by at most [SketchError].
type Sketch struct {
	N     int       `json:"n"`
	X     []float64 `json:"x"`
	Below []int     `json:"below"`
	UpTo  []int     `json:"up_to"`
}

const sketchSteps = 500

// SketchError is the share of a sample between two points of its sketch.
const SketchError = 1.0 / sketchSteps

// Sketch summarises s.
func (s Sorted) Sketch() Sketch {
	last := len(s) - 1
	var ranks []int
	for i := range sketchSteps + 1 {
		ranks = append(ranks, i*last/sketchSteps)
	}
	for rank := 16; rank < last/sketchSteps; rank *= 2 {
		ranks = append(ranks, rank, last-rank)
	}
	slices.Sort(ranks)
	k := Sketch{N: len(s)}
	for _, rank := range ranks {
		if x := s[rank]; len(k.X) == 0 || x > k.X[len(k.X)-1] {
			k.X = append(k.X, x)
			k.Below = append(k.Below, s.Below(x))
			k.UpTo = append(k.UpTo, s.UpTo(x))
		}
	}
	return k
}

// Whole reports whether k is fit to use, as one read from a file may not be.
func (k Sketch) Whole() bool {
	return k.N > 0 && len(k.X) > 0 && len(k.Below) == len(k.X) && len(k.UpTo) == len(k.X)
}

// Continuous reports whether the sketched sample shows no sign of atoms.
func (k Sketch) Continuous() bool {
	for i := range k.X {
		if k.UpTo[i]-k.Below[i] > 1 {
			return false
		}
	}
	return true
}

// Quantile is the first point of the sketch that a share p of the sample is at or under.
func (k Sketch) Quantile(p float64) float64 {
	i, _ := slices.BinarySearch(k.UpTo, int(math.Ceil(p*float64(k.N))))
	return k.X[min(i, len(k.X)-1)]
}

// CDF is the sketched sample's, taken as straight between the points.
func (k Sketch) CDF(x float64) float64 {
	i := Sorted(k.X).UpTo(x)
	if i == 0 || i == len(k.X) {
		return float64(min(i, 1))
	}
	between := float64(k.Below[i]-k.UpTo[i-1]) * (x - k.X[i-1]) / (k.X[i] - k.X[i-1])
	return (float64(k.UpTo[i-1]) + between) / float64(k.N)
}

// Fits reports whether the sketched sample is well explained by a CDF. It
// serves diagnoses, where a doubtful fit should be turned down.
func (k Sketch) Fits(cdf func(float64) float64) bool {
	const alpha = 1e-4
	margin := Margin(k.N, alpha)
	for i, x := range k.X {
		if !(math.Abs(cdf(x)-float64(k.UpTo[i])/float64(k.N)) <= margin) {
			return false
		}
	}
	return true
}

// A Region is the values up to, from or at a point, with the share of two samples that it has.
type Region struct {
	X                  float64
	Side               int // -1 for up to X, 1 for from X, 0 for at X
	Observed, Expected float64
}

// regions gives s the benefit of rounding: a sum made in another order is the
// same value. So each can show only that s has too few there.
func (k Sketch) regions(s Sorted) []Region {
	const rounding = 1e-9
	// A value near 0 may be the difference of larger ones.
	scale := cmp.Or(k.Quantile(0.75)-k.Quantile(0.25), k.X[len(k.X)-1]-k.X[0])
	n := float64(len(s))
	m := float64(k.N)
	all := make([]Region, 0, 2*len(k.X))
	for i, x := range k.X {
		blur := rounding * max(math.Abs(x), scale)
		below := float64(s.Below(x-blur)) / n
		upTo := float64(s.UpTo(x+blur)) / n
		all = append(all, Region{x, -1, upTo, float64(k.UpTo[i]) / m}, Region{x, 1, 1 - below, 1 - float64(k.Below[i])/m})
		if count := k.UpTo[i] - k.Below[i]; count > 1 {
			all = append(all, Region{x, 0, upTo - below, float64(count) / m})
		}
	}
	return all
}

// Distance finds the widest gap between s and the sketched sample.
func (k Sketch) Distance(s Sorted) Gap {
	widest := Gap{X: k.X[0]}
	for _, r := range k.regions(s) {
		switch {
		case r.Observed > r.Expected:
		case r.Side < 0:
			widest.widen(Gap{X: r.X, Observed: r.Observed, Expected: r.Expected})
		case r.Side > 0:
			widest.widen(Gap{X: r.X, Strict: true, Observed: 1 - r.Observed, Expected: 1 - r.Expected})
		}
	}
	return widest
}

// Counts compares s with the sketched sample in each tail and on each atom,
// where a gap far too small for KS can be far too large for chance. The statistic
// is the log likelihood ratio of the worst region. Each sample's part of it is
// over c with probability at most exp(-c), by Chernoff's bound.
func (k Sketch) Counts(s Sorted, tolerance, alpha float64) (Verdict, Region) {
	n := float64(len(s))
	m := float64(k.N)
	regions := k.regions(s)
	worst := regions[0]
	most := 0.0
	for _, r := range regions {
		observed := r.Observed + 2*tolerance
		if r.Side == 0 {
			observed += 2 * tolerance
		}
		if evidence := shortfall(observed, n, r.Expected, m); evidence > most {
			worst = r
			most = evidence
		}
	}
	return worstShortfall(most, len(regions), alpha), worst
}

// TwoShares tests that shares of n and of m have probabilities within tolerance of each other.
func TwoShares(share float64, n int, other float64, m int, tolerance, alpha float64) Verdict {
	lower := shortfall(share+tolerance, float64(n), other, float64(m))
	higher := shortfall(other+tolerance, float64(m), share, float64(n))
	return worstShortfall(max(lower, higher), 2, alpha)
}

// shortfall is the log likelihood ratio that one share is really under another.
func shortfall(share, n, other, m float64) float64 {
	if share >= other {
		return 0
	}
	pooled := (n*share + m*other) / (n + m)
	return n*divergence(share, pooled) + m*divergence(other, pooled)
}

func worstShortfall(most float64, tests int, alpha float64) Verdict {
	chance := func(evidence float64) float64 { return 4 * float64(tests) * (1 + evidence) * math.Exp(-evidence) }
	threshold := 1.0
	for chance(threshold) > alpha {
		threshold += 0.01
	}
	return Verdict{most, threshold, min(chance(most), 1), most > threshold}
}

// divergence is Kullback and Leibler's, between two coins.
func divergence(share, p float64) float64 {
	term := func(a, b float64) float64 {
		if a <= 0 {
			return 0
		}
		return a * math.Log(a/b)
	}
	return term(share, p) + term(1-share, 1-p)
}
