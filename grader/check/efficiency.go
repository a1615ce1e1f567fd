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

// Bounds are the constants and acceptance rates of valid and tight envelopes.
type Bounds struct{ LeastM, MostM, Slowest, Fastest float64 }

// BoundsOf works out what the tolerance admits for an envelope.
func BoundsOf(e *dist.Envelope, t spec.Tolerance) Bounds {
	least, most := e.Least(t.MissedMass), e.Best*(1+t.Excess)*(1+1e-9)
	return Bounds{least, most, e.Rate(most), e.Rate(least)}
}

// efficiency checks that a rejection sampler is the one asked for, and no more wasteful than it must be.
func (r *Result) efficiency() {
	r.trials()
	r.Drawn, r.Envelope = r.readProposal(), r.Case.Envelope
	switch asked := r.Envelope.Proposal; {
	case r.Drawn != nil && Same(r.Drawn, asked):
	case r.Question.FreeProposal:
		r.Envelope = r.chosenEnvelope()
	case r.Drawn != nil:
		r.require(Proposal, false, "proposals from "+asked.Name, "proposals from "+r.Drawn.Name)
	}
	if r.Envelope == nil {
		r.unreadProposal()
		return
	}
	bounds := BoundsOf(r.Envelope, r.Question.Tolerance)
	r.rate(bounds.Slowest, bounds.Fastest, "that of a valid and tight envelope")
	if r.Question.CheckM {
		r.require(M, r.M >= bounds.LeastM && r.M <= bounds.MostM && !NotFinite(r.M),
			fmt.Sprintf("M from %s to %s; the best for %s proposals is %s", Figure(bounds.LeastM), Figure(bounds.MostM), r.Envelope.Proposal.Name, Figure(r.Envelope.Best)),
			"M = "+Figure(r.M))
	}
	if r.Question.Squeezes != nil {
		r.calls(bounds)
	}
}

// trials confirms the reported count against the draws. Where it is out in a
// way that the draws give away, the true count still serves the other checks.
func (r *Result) trials() {
	total := r.Draws.Total
	fits := func(trials int) bool { return trials >= r.N && total%trials == 0 && total/trials >= 2 }
	candidates := []int{r.Trials, r.Trials + r.N, r.Trials + 1, r.Trials - 1}
	if i := slices.IndexFunc(candidates, fits); i >= 0 {
		r.TrialsRun = candidates[i]
	}
	r.require(Trials, fits(r.Trials),
		"Trials to count every proposal, each trial making the same number of draws, two or more",
		fmt.Sprintf("Trials = %d, with %d draws for %d samples", r.Trials, total, r.N))
}

// ObservedRate is the share of trials that were accepted, or 0 if their number is unknown.
func (r *Result) ObservedRate() float64 {
	if r.TrialsRun == 0 {
		return 0
	}
	return float64(r.N) / float64(r.TrialsRun)
}

const needsTrials = "cannot be told until Trials is right"

func (r *Result) rate(slowest, fastest float64, why string) {
	expected := fmt.Sprintf("an acceptance rate from %s to %s, %s", Percent(slowest), Percent(fastest), why)
	if r.Reference != nil {
		expected += fmt.Sprintf(" (the model answer's is %s)", Percent(r.Reference.Rate))
	}
	if r.TrialsRun == 0 {
		r.require(Rate, false, expected, needsTrials)
		return
	}
	r.test(Rate, stat.Rate(r.N, r.TrialsRun, slowest, fastest, Alpha(r.Question)), expected,
		fmt.Sprintf("%s, which is %d of %d trials", Percent(r.ObservedRate()), r.N, r.TrialsRun))
}

// readProposal returns the law of the draws that the samples are, or nil if
// they are not plain draws of one call made once in each trial.
func (r *Result) readProposal() *dist.Law {
	log := r.Draws
	if log.Total == 0 || log.Evicted != [draw.Kinds]int{} {
		return nil
	}
	// These come, with room to spare, from the part of the run that was logged.
	early := r.Samples[:min(200, 1+r.N*len(log.Values)/log.Total/2)]
	for index, t := range log.Tallies {
		once := r.TrialsRun > 0 && (t.Count == r.TrialsRun || log.Total == 2*r.TrialsRun)
		if !once && (r.TrialsRun > 0 || t.Kind < draw.Beta) {
			continue
		}
		drawn, reflected := make(map[float64]bool, len(early)), make(map[float64]bool, len(early))
		for _, x := range early {
			drawn[x], reflected[1-x] = true, true
		}
		for i, x := range log.Values {
			if int(log.Sources[i]) == index && len(drawn) > 0 {
				delete(drawn, x)
				delete(reflected, x)
			}
		}
		if len(drawn) == 0 || len(reflected) == 0 && t.Kind == draw.Uniform {
			return LawOf(t.Call)
		}
	}
	return nil
}

// chosenEnvelope is that of a proposal which the student chose, or nil if it cannot be read.
func (r *Result) chosenEnvelope() *dist.Envelope {
	if r.Drawn != nil && !r.Case.Target.Discrete {
		return dist.NewEnvelope(r.Case.Target, r.Drawn)
	}
	// The samples may still be draws, made in an order that the log does not
	// reach. A guess at them is taken only where it bears the student out.
	for _, t := range r.Draws.Tallies[1:] {
		if law := LawOf(t.Call); law != nil && t.Count == r.TrialsRun && !r.Case.Target.Discrete {
			e := dist.NewEnvelope(r.Case.Target, law)
			if b := BoundsOf(e, r.Question.Tolerance); r.M >= b.LeastM && r.M <= min(b.MostM, 2*b.LeastM) && math.Abs(r.ObservedRate()*r.M-1) < 0.1 {
				return e
			}
		}
	}
	return nil
}

// unreadProposal holds a sampler whose proposal is unknown to what any valid
// one must satisfy: the rate is 1/M, and no worse than the question's own.
func (r *Result) unreadProposal() {
	tolerance := r.Question.Tolerance
	fallback := BoundsOf(r.Case.Envelope, tolerance)
	if r.TrialsRun == r.N {
		r.require(Proposal, false, "a proposal other than the target, so that some trials are rejected", "every trial was accepted")
	}
	valid := r.M >= 1 && r.M <= fallback.MostM
	if r.Question.CheckM {
		r.require(M, valid, fmt.Sprintf("M from 1 to %s, no worse than with %s proposals", Figure(fallback.MostM), r.Case.Envelope.Proposal.Name), "M = "+Figure(r.M))
	}
	if r.Question.CheckM && valid {
		r.rate((1-tolerance.MissedMass)/r.M, min((1+tolerance.Excess)/r.M, 1), "which is 1/M")
	} else {
		r.rate(fallback.Slowest, 1, "no worse than with "+r.Case.Envelope.Proposal.Name+" proposals")
	}
}

// Calls of f that are not held against a sampler: before its first draw, enough
// for a grid search of M, and a few at any time.
const (
	setupCalls = 10_001
	spareCalls = 16
)

func (r *Result) calls(bounds Bounds) {
	limit := r.Question.Squeezes.Tolerance.Gap
	// With no squeezes to go by, any use of f within the limit will do.
	least, most := 1/float64(r.N), limit
	expected := "f to be called in some trials, but at most " + Percent(limit)
	if r.Squeezes != nil {
		// The M in use is anywhere within bounds, and the gap was measured on a grid.
		gaps := []float64{r.Squeezes.Gap(r.Envelope.Best), r.Squeezes.Gap(bounds.LeastM), r.Squeezes.Gap(bounds.MostM)}
		const slack = 10.0 / squeezePoints
		if slices.Min(gaps) <= limit {
			least, most = max(slices.Min(gaps)-slack, 0), min(slices.Max(gaps), limit)+slack
			expected = fmt.Sprintf("f to be called in %s of the trials, those between your squeezes", Percent(gaps[0]))
		}
	}
	if r.TrialsRun == 0 {
		r.require(Calls, false, expected, needsTrials)
		return
	}
	calls, trials := r.Calls-min(r.SetupCalls, setupCalls), float64(r.TrialsRun)
	observed := fmt.Sprintf("%d calls, which is %s of the trials", calls, Percent(float64(calls)/trials))
	if calls <= 0 && r.Squeezes == nil {
		r.require(Calls, false, expected, observed)
		return
	}
	// The number of trials is itself random. These weights add up to 1 over all
	// its values from n on, so the binomial test holds whichever it took.
	weight := float64(r.N) / (trials * (trials + 1))
	v := stat.Share(min(max(calls, 0), r.TrialsRun), r.TrialsRun, least, most+spareCalls/trials, weight*Alpha(r.Question))
	v.P = min(v.P/weight, 1)
	r.test(Calls, v, expected, observed)
}
