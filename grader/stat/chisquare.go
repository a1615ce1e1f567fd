package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	gonumstat "gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"mcgrade/grader/dist"
)

const (
	maxBins = 20
	// minExpected is far above the classroom's 5, at which the chi-square
	// approximation is up to 126 times too liberal in tails as far out as ours.
	minExpected = 500
	// approximationExcess covers what is left of that error at minExpected.
	approximationExcess = 1.25
)

// Bins are counts of a sample between edges that depend on the law alone. Bin
// i holds the values above Edges[i-1], up to and including Edges[i].
type Bins struct {
	Edges              []float64
	Observed, Expected []float64
}

// Bin counts a sample in up to 20 bins of nearly equal probability.
func Bin(s Sorted, law *dist.Law) Bins {
	n := float64(len(s))
	b := Bins{Edges: cuts(min(maxBins, len(s)/minExpected), minExpected/n, law.Quantile, law.CDF)}
	counted := 0
	covered := 0.0
	for _, edge := range append(b.Edges, math.Inf(1)) {
		count := s.UpTo(edge)
		cdf := law.CDF(edge)
		b.Observed = append(b.Observed, float64(count-counted))
		b.Expected = append(b.Expected, n*(cdf-covered))
		counted = count
		covered = cdf
	}
	return b
}

// Recount counts another sample in the same bins.
func (b Bins) Recount(s Sorted) Bins {
	again := Bins{Edges: b.Edges, Expected: slices.Clone(b.Expected)}
	floats.Scale(float64(len(s))/floats.Sum(b.Observed), again.Expected)
	counted := 0
	for _, edge := range append(slices.Clone(b.Edges), math.Inf(1)) {
		again.Observed = append(again.Observed, float64(s.UpTo(edge)-counted))
		counted = s.UpTo(edge)
	}
	return again
}

// LeastN is the smallest sample for which these bins are large enough.
func (b Bins) LeastN() int { return int(minExpected * floats.Sum(b.Observed) / floats.Min(b.Expected)) }

// cuts divides the line into at most parts pieces, each with at least the given share.
func cuts(parts int, share float64, quantile, cdf func(float64) float64) []float64 {
	var edges []float64
	covered := 0.0
	share *= 1 - 1e-9
	for i := 1; i < parts; i++ {
		edge := quantile(float64(i) / float64(parts))
		if cdf(edge) > 1-share {
			// The last atom is heavy: cut just under it.
			edge = math.Nextafter(edge, math.Inf(-1))
		}
		if p := cdf(edge); p-covered >= share && 1-p >= share {
			edges = append(edges, edge)
			covered = p
		}
	}
	return edges
}

// Freedom is the number of degrees of freedom. With none there is no test.
func (b Bins) Freedom() int { return len(b.Edges) }

// Worst is the index of the bin that adds most to the statistic.
func (b Bins) Worst() int {
	terms := make([]float64, len(b.Expected))
	for i, e := range b.Expected {
		terms[i] = math.Abs(b.Observed[i]-e) / math.Sqrt(e)
	}
	return floats.MaxIdx(terms)
}

// ChiSquare is Pearson's test, widened to admit any law whose effect size
// (Cohen's w) is within ten times the tolerance. Two bins get the exact binomial.
func (b Bins) ChiSquare(tolerance, alpha float64) Verdict {
	n := floats.Sum(b.Observed)
	if b.Freedom() == 1 {
		p := b.Expected[0] / n
		return Share(int(b.Observed[0]), int(n), p-tolerance, p+tolerance, alpha)
	}
	w := 10 * tolerance
	df := float64(b.Freedom())
	shift := math.Sqrt(n) * w
	spread := 1 + w/math.Sqrt(floats.Min(b.Expected)/n)
	root := shift + math.Sqrt(spread*chiSquareCritical(df, alpha))
	t := b.Pearson()
	excess := max(math.Sqrt(t)-shift, 0)
	return Verdict{t, root * root, chiSquareP(df, excess*excess/spread), t > root*root}
}

// Pearson is the chi-square statistic.
func (b Bins) Pearson() float64 { return gonumstat.ChiSquare(b.Observed, b.Expected) }

// TooGoodFreedom is the fewest degrees of freedom with which a perfect fit is rare enough to mean anything.
const TooGoodFreedom = maxBins - 1

// TooGood rejects a chi-square that is smaller than independent samples can give.
func TooGood(pearson float64, freedom int, alpha float64) Verdict {
	law := distuv.ChiSquared{K: float64(freedom)}
	threshold := law.Quantile(alpha / approximationExcess)
	return Verdict{pearson, threshold, min(law.CDF(pearson)*approximationExcess, 1), pearson < threshold}
}

func chiSquareCritical(df, alpha float64) float64 {
	return 2 * mathext.GammaIncRegCompInv(df/2, alpha/approximationExcess)
}

func chiSquareP(df, t float64) float64 {
	return min(distuv.ChiSquared{K: df}.Survival(t)*approximationExcess, 1)
}
