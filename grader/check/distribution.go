package check

import (
	"fmt"
	"math"
	"slices"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/spec"
	"mcgrade/grader/stat"
)

// prepare sorts a sample, or returns nil unless it is n finite numbers. A value
// that misses one of the target's atoms only by rounding is first put on it.
func (r *Run) prepare(values []float64, length int) stat.Sorted {
	if length != r.N || slices.ContainsFunc(values, NotFinite) {
		return nil
	}
	sorted, target := stat.Sort(values), r.Case.Target
	if target == nil || !target.Discrete {
		return sorted
	}
	blur := target.Blur()
	if count, example := impossible(sorted, target); count == 0 || blur.Atom(example) == example {
		return sorted
	}
	atoms := map[float64]float64{}
	for _, x := range slices.Compact(sorted) {
		atoms[x] = blur.Atom(x)
	}
	for i, x := range values {
		values[i] = atoms[x]
	}
	return stat.Sort(values)
}

// distribution checks that values are n independent samples of the target.
// Sorted is nil unless they are n finite numbers. Label tells a pair's two apart.
func (r *Result) distribution(label string, values []float64, length int, sorted stat.Sorted) {
	first := len(r.Checks)
	if r.support(values, length, sorted) {
		if r.Case.Target != nil {
			r.shape(sorted)
			r.transform(values)
			r.extremes(sorted)
		}
		r.againstReference(sorted)
		r.independence(values, sorted)
	}
	for i := first; i < len(r.Checks); i++ {
		r.Checks[i].Observed = label + r.Checks[i].Observed
	}
}

func (r *Result) support(values []float64, length int, sorted stat.Sorted) bool {
	target := r.Case.Target
	expected := fmt.Sprintf("%d finite samples", r.N)
	if length != r.N {
		return r.require(Support, false, expected, fmt.Sprintf("%d samples", length))
	}
	if i := slices.IndexFunc(values, NotFinite); i >= 0 {
		return r.require(Support, false, expected, fmt.Sprintf("the sample at index %d is %v", i, values[i]))
	}
	if target != nil {
		expected = "only values that are possible under " + target.Name
		if count, example := impossible(sorted, target); count > 0 {
			return r.require(Support, false, expected, fmt.Sprintf("%d impossible values (%s), such as %v", count, Percent(float64(count)/float64(r.N)), example))
		}
	}
	return r.require(Support, true, expected, fmt.Sprintf("%d samples from %s to %s", length, Figure(sorted[0]), Figure(sorted.Max())))
}

// impossible counts the samples that lie off a law's support, and gives one.
func impossible(sorted stat.Sorted, law *dist.Law) (count int, example float64) {
	if !law.Discrete {
		below, above := sorted.Below(law.Min), len(sorted)-sorted.UpTo(law.Max)
		if above > 0 {
			return below + above, sorted.Max()
		}
		return below, sorted[0]
	}
	for len(sorted) > 0 {
		x, run := sorted[0], 1
		for run < len(sorted) && sorted[run] == x {
			run++
		}
		if sorted = sorted[run:]; math.IsInf(law.LogProb(x), -1) {
			count, example = count+run, x
		}
	}
	return count, example
}

func relation(g stat.Gap) string {
	if g.Strict {
		return "under " + Figure(g.X)
	}
	return "at most " + Figure(g.X)
}

func (r *Result) shape(sorted stat.Sorted) {
	target, tolerance, alpha := r.Case.Target, r.Question.Tolerance.Distribution, Alpha(r.Question)
	gap := stat.Distance(sorted, target)
	ks := stat.KS(gap.Size(), r.N, tolerance, alpha)
	r.test(KS, ks,
		fmt.Sprintf("%s of the samples to be %s, give or take %.2g points", Percent(gap.Expected), relation(gap), 100*ks.Threshold),
		Percent(gap.Observed)+" are")

	bins := stat.Bin(sorted, target)
	if bins.Freedom() == 0 {
		return
	}
	worst, edges := bins.Worst(), slices.Concat([]float64{math.Inf(-1)}, bins.Edges, []float64{math.Inf(1)})
	r.test(ChiSquare, bins.ChiSquare(tolerance, alpha),
		fmt.Sprintf("about %.0f samples above %s and up to %s, the worst of %d bins", bins.Expected[worst], Figure(edges[worst]), Figure(edges[worst+1]), len(bins.Expected)),
		fmt.Sprintf("%.0f samples there", bins.Observed[worst]))
	if v, ok := bins.TooGood(alpha); ok {
		r.test(TooGood, v,
			fmt.Sprintf("bin counts that scatter as independent samples do, with a chi-square near %d", bins.Freedom()),
			"a chi-square of "+Figure(v.Statistic))
	}
}

// transform replays the uniforms of a sampler that took one for each value.
func (r *Result) transform(values []float64) {
	if r.Question.Kind == spec.Rejection || r.Draws.Total != r.N || r.Draws.Tallies[0].Count != r.N {
		return
	}
	stream := draw.NewStream(r.Seed)
	if v, gap, ok := stat.Transform(values, stream.Uniform, r.Case.Target, r.Question.Tolerance.Distribution, Alpha(r.Question)); ok {
		r.test(Transform, v,
			fmt.Sprintf("a map from U that gives a value %s with probability %.5f, within %.1g", relation(gap), gap.Expected, v.Threshold),
			fmt.Sprintf("a map that does so with probability %.5f", gap.Observed))
		if v.Reject && r.Misplaced == nil {
			r.Misplaced = &gap
		}
	}
}

func (r *Result) extremes(sorted stat.Sorted) {
	tolerance, alpha := r.Question.Tolerance.Distribution, Alpha(r.Question)
	lower, upper := stat.Tails(sorted, r.Case.Target)
	for _, end := range []struct {
		stat.Tail
		name, side string
	}{{lower, LowerTail, "below"}, {upper, UpperTail, "above"}} {
		short, stray := end.Short(tolerance, alpha), end.Stray(alpha)
		r.test(end.name, short, fmt.Sprintf("about %.0f samples %s %s", short.Statistic, end.side, Figure(end.X)), "none")
		r.test(Outliers, stray, "no sample further out than chance allows",
			fmt.Sprintf("a sample of %s, which %.2g correct runs would take to reach", Figure(end.X), max(1/stray.Statistic, 1)))
	}
}

func (r *Result) againstReference(sorted stat.Sorted) {
	if r.Reference == nil {
		return
	}
	gap := r.Reference.Sketch.Distance(sorted)
	v := stat.TwoSampleKS(gap.Size(), r.N, r.Reference.Sketch.N, 2*r.Question.Tolerance.Distribution, Alpha(r.Question))
	r.test(KSReference, v,
		fmt.Sprintf("%s of the samples to be %s, as the model answer's are, give or take %.2g points", Percent(gap.Expected), relation(gap), 100*v.Threshold),
		Percent(gap.Observed)+" are")
}

// Continuous reports whether the target is known to have no atoms.
func (r *Run) Continuous() bool {
	if r.Case.Target != nil {
		return !r.Case.Target.Discrete
	}
	return r.Reference != nil && r.Reference.Sketch.Continuous()
}

func (r *Result) independence(values []float64, sorted stat.Sorted) {
	alpha := Alpha(r.Question)
	// The reference's samples cannot show that its law has no rare atoms.
	if r.Case.Target != nil && r.Continuous() {
		ties := sorted.AvoidableTies(r.Case.Target)
		piled, repeated := ties.Piled(alpha), ties.Repeated(alpha)
		r.test(Repeats, piled, fmt.Sprintf("no value more than %.0f times, as the target is continuous", piled.Threshold),
			fmt.Sprintf("the commonest, %s, has a count of %d", Figure(ties.Commonest), ties.Most))
		r.test(Repeats, repeated, fmt.Sprintf("at most %.0f repeats of an earlier sample", repeated.Threshold), fmt.Sprint(ties.Repeats, " repeats"))
	}
	classes := stat.Classify(values, sorted)
	for _, lag := range []int{1, r.N / 2} {
		if v, ok := classes.Order(lag, alpha); ok {
			r.test(Order, v, fmt.Sprintf("samples %d apart to be independent, with a chi-square under %.0f", lag, v.Threshold),
				fmt.Sprintf("a chi-square of %.0f", v.Statistic))
		}
	}
}
