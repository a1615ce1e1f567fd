package rejection

import (
	"context"
	"fmt"
	"math"
	"slices"

	"mcgrade/grader/dist"
	"mcgrade/grader/internal/format"
	"mcgrade/grader/question"
	"mcgrade/grader/question/iid"
	"mcgrade/grader/question/squeeze"
	"mcgrade/grader/stat"
)

// An answer is one run of a rejection sampler, as it is being judged.
type answer struct {
	task   *task
	result *iid.Result
	asked  *rejectionCase

	// What it says of itself. In some languages it need say nothing, and these are nil.
	claimedTrials         *int
	claimedM, claimedRate *float64

	// followed is nil if the trials could not be followed.
	followed *following
	// envelope is that of the proposal which it is held to, or nil if the student's choice could not be read.
	envelope *dist.Envelope
	bounds   bounds
	// squeezes are the student's own, if the question uses them and they ran.
	squeezes *squeeze.Squeezes
	// rate is the share of trials that were accepted, or 0 if that is unknown.
	rate float64

	faults    faults
	imbalance stat.Imbalance
}

type faults struct{ decisions, proposal, trials, claimedRate, rate, m, calls bool }

func (a *answer) examine(ctx context.Context) error {
	r := a.result
	a.readClaims()
	if err := r.CheckScalars(ctx, samplesResult); err != nil || r.Verdict.Forfeit || r.Sample.Sorted == nil {
		return err
	}
	a.followTrials()
	a.checkTrials()
	a.checkClaimedRate()
	var err error
	if a.envelope == nil {
		err = a.checkUnreadProposal(ctx)
	} else {
		err = a.checkEnvelope(ctx)
	}
	if err == nil && a.task.squeezes != nil {
		err = a.checkCalls(ctx)
	}
	r.Record.Rate = a.rate
	r.Verdict.Bar = a.bar()
	return err
}

func (a *answer) readClaims() {
	results := a.result.Run.Reply.Results
	if values := results[trialsResult]; values != nil {
		a.claimedTrials = new(values[0].Whole())
	}
	if values := results[mResult]; values != nil {
		a.claimedM = new(values[0].Number())
	}
	if values := results[rateResult]; values != nil {
		a.claimedRate = new(values[0].Number())
	}
}

func (a *answer) level() question.Level {
	return question.Level{N: a.result.Run.N, Alpha: a.task.Alpha()}
}

// followTrials settles which proposal the answer is held to, and tests its decisions if they can be seen.
func (a *answer) followTrials() {
	r := a.result
	f, l := a.follow()
	asked := a.asked.envelope
	// Samples can be plain draws without being plain proposals, as the larger of two
	// uniforms is. So only decisions that fit prove what the proposals were.
	needsProof := f != nil && (f.envelope != asked || a.task.freeProposal)
	if needsProof && !f.explained && (r.Distributed || !f.complete) {
		f = nil
	}
	a.followed = f
	switch {
	case f != nil && a.task.freeProposal:
		a.holdTo(f.envelope)
	case a.task.freeProposal:
		a.holdTo(a.likelyEnvelope())
	default:
		a.holdTo(asked)
	}
	if f == nil {
		return
	}
	if r.Distributed {
		a.checkDecisions(l)
	}
	if f.envelope != a.envelope {
		a.faults.proposal = !r.Verdict.Require("proposal", false, "proposals from "+asked.Proposal.Name, "proposals from "+f.envelope.Proposal.Name)
	}
}

func (a *answer) holdTo(e *dist.Envelope) {
	a.envelope = e
	a.bounds = a.asked.bounds
	if e != nil && e != a.asked.envelope {
		a.bounds = a.task.boundsOf(e)
	}
}

// likelyEnvelope guesses that the proposals are plain draws which could not be
// followed. The guess is taken only where it bears the student out.
func (a *answer) likelyEnvelope() *dist.Envelope {
	target := a.asked.envelope.Target
	for _, t := range a.result.Run.Reply.Draws.Tallies[1:] {
		law := iid.LawOf(t.Call)
		if law == nil || law.Discrete || target.Discrete || t.Count < a.result.Run.N {
			continue
		}
		e := dist.NewEnvelope(target, law)
		b := a.task.boundsOf(e)
		m := float64(t.Count) / float64(a.result.Run.N)
		if a.claimedM != nil {
			m = *a.claimedM
		}
		if b.admit(m) && m <= 2*b.leastM {
			return e
		}
	}
	return nil
}

func (a *answer) checkDecisions(l *layout) {
	r := a.result
	result, imbalance := a.followed.signs(l, a.task.Tolerance, a.task.Alpha())
	a.imbalance = imbalance
	observed := "they are"
	if imbalance.Kept+imbalance.Dropped > 0 {
		observed = fmt.Sprintf("%s, %d were kept against the rule and %d dropped against it, under the M that fits best",
			side(imbalance), imbalance.Kept, imbalance.Dropped)
	}
	r.Distributed = r.Verdict.Test("decisions", result, a.level(), "proposals to be kept as often as U <= f/(M*g) would keep them, at every x",
		observed)
	a.faults.decisions = !r.Distributed
}

func side(i stat.Imbalance) string {
	if i.Above {
		return fmt.Sprintf("above x = %.3g", i.X)
	}
	return fmt.Sprintf("below x = %.3g", i.X)
}

// checkTrials fails a count of the trials only where the draws show that it cannot be honest.
func (a *answer) checkTrials() {
	if a.claimedTrials == nil {
		return
	}
	run := a.result.Run
	claimed := *a.claimedTrials
	honest := claimed >= run.N && claimed <= run.Reply.Draws.Total
	observed := fmt.Sprintf("Trials = %d, with %d draws for %d samples", claimed, run.Reply.Draws.Total, run.N)
	if f := a.followed; f != nil {
		honest = claimed >= run.N && claimed <= f.most && (f.admits(claimed) || !f.allExamined)
		observed = fmt.Sprintf("Trials = %d, where the draws show %s", claimed, f.describeCount())
	}
	a.faults.trials = !a.result.Verdict.Require("trials", honest, "Trials to count every proposal, or those up to the nth acceptance", observed)
}

// checkClaimedRate admits n over any honest count of the trials, and the share of all the proposals that passed.
func (a *answer) checkClaimedRate() {
	if a.claimedRate == nil {
		return
	}
	const rounding = 0.005 // to two places
	run := a.result.Run
	n := float64(run.N)
	claimed := *a.claimedRate
	least := n / float64(run.Reply.Draws.Total)
	most := 1.0
	if f := a.followed; f != nil {
		least = n / float64(f.most)
	}
	if f := a.followed; f != nil && f.allExamined {
		most = max(n/float64(f.least), f.rate()*(1+8/math.Sqrt(float64(f.kept))))
	}
	honest := claimed >= least-rounding && claimed <= min(most+rounding, 1)
	a.faults.claimedRate = !a.result.Verdict.Require("trials", honest, "an acceptance_rate that is the share of the proposals that were kept",
		fmt.Sprintf("acceptance_rate = %s, where the draws show from %.3g to %.3g", format.Number(claimed), least, min(most, 1)))
	if honest && a.claimedTrials == nil && a.followed == nil && claimed > 0 {
		a.claimedTrials = new(int(min(math.Round(n/claimed), float64(run.Reply.Draws.Total))))
	}
}

func (f *following) describeCount() string {
	if f.exact > 0 {
		return fmt.Sprint(f.exact)
	}
	return fmt.Sprintf("from %d to %d", f.least, f.most)
}

func (a *answer) checkEnvelope(ctx context.Context) error {
	err := a.checkRate(ctx, a.bounds.slowest, a.bounds.fastest, "that of a valid and tight envelope")
	if a.task.checkM && a.claimedM != nil {
		expected := fmt.Sprintf("M from %s to %s; the best for %s proposals is %s",
			format.Number(a.bounds.leastM), format.Number(a.bounds.mostM), a.envelope.Proposal.Name, format.Number(a.envelope.Best))
		a.checkM(a.bounds.admit(*a.claimedM), expected)
	}
	return err
}

func (a *answer) checkM(passed bool, expected string) {
	a.faults.m = !a.result.Verdict.Require("m", passed, expected, "M = "+format.Number(*a.claimedM))
}

// checkUnreadProposal holds a sampler whose proposal is unknown to what any valid
// one must satisfy: the rate is 1/M, and no worse than the question's own.
func (a *answer) checkUnreadProposal(ctx context.Context) error {
	r := a.result
	name := a.asked.envelope.Proposal.Name
	if a.countedTrials() == r.Run.N {
		a.faults.proposal = !r.Verdict.Require("proposal", false, "a proposal other than the target, so that some trials are rejected",
			"every trial was accepted")
	}
	if a.task.checkM && a.claimedM != nil {
		m := *a.claimedM
		a.checkM(m >= 1 && m <= a.bounds.mostM, fmt.Sprintf("M from 1 to %s, no worse than with %s proposals", format.Number(a.bounds.mostM), name))
		if !a.faults.m {
			return a.checkRate(ctx, (1-a.task.missedMass)/m, min((1+a.task.excess)/m, 1), "which is 1/M")
		}
	}
	return a.checkRate(ctx, a.bounds.slowest, 1, "no worse than with "+name+" proposals")
}

// countedTrials is the answer's own count if that could be true, or else the most that there can have been.
func (a *answer) countedTrials() int {
	if a.claimedTrials != nil && !a.faults.trials {
		return *a.claimedTrials
	}
	return max(a.result.Run.Reply.Draws.Total, a.result.Run.N)
}

func (a *answer) checkRate(ctx context.Context, slowest, fastest float64, why string) error {
	r := a.result
	expected := fmt.Sprintf("an acceptance rate from %s to %s, %s", format.Percent(slowest), format.Percent(fastest), why)
	if r.Model != nil && r.Model.Rate > 0 {
		expected += fmt.Sprintf(" (the model answer's is %s)", format.Percent(r.Model.Rate))
	}
	test := func(kept, trials int, slowest float64) stat.Verdict {
		return stat.Rate(kept, trials, slowest, fastest, a.task.Alpha())
	}
	record := func(result stat.Verdict, observed string) {
		a.faults.rate = !r.Verdict.Test("acceptance-rate", result, a.level(), expected, observed)
	}
	if f := a.followed; f != nil {
		result := test(f.kept, f.trials, slowest)
		if !result.Reject || f.rate() > slowest || f.allExamined {
			a.rate = f.rate()
			record(result, fmt.Sprintf("%s, which is %d of the %d trials that were followed", format.Percent(a.rate), f.kept, f.trials))
			return nil
		}
	}
	trials := a.countedTrials()
	rate := float64(r.Run.N) / float64(trials)
	isOwnCount := a.claimedTrials != nil && !a.faults.trials
	// A count may take in a pilot run, and any amount of overshoot.
	const pilot = 0.1
	result := test(r.Run.N, trials, slowest*(1-pilot))
	if result.Reject && rate < slowest {
		proved, err := a.stopsAtTheLastSample(ctx)
		if err != nil || !proved || !isOwnCount {
			return err
		}
	}
	if isOwnCount {
		a.rate = rate
		record(result, fmt.Sprintf("%s, which is %d of the %d trials that you count", format.Percent(rate), r.Run.N, trials))
	} else if result.Reject {
		record(result, fmt.Sprintf("%s at least, as there are only %d draws", format.Percent(rate), trials))
	}
	return nil
}

// stopsAtTheLastSample reports whether the run needed its draws to the very end.
// It runs again with the last fiftieth of them changed, and sees what moves.
func (a *answer) stopsAtTheLastSample(ctx context.Context) (bool, error) {
	run := a.result.Run
	if a.claimedTrials == nil {
		return false, nil
	}
	total := run.Reply.Draws.Total
	request := run.Request
	request.Sequence = false
	request.ForkAt = max(total-max(total/50, 2048), 1)
	reply, err := run.Again(ctx, request)
	if err != nil || reply.Failure != nil {
		return false, err
	}
	before := run.Reply.First(samplesResult).Data
	after := reply.First(samplesResult).Data
	if len(after) != len(before) {
		return false, nil
	}
	startsAlike := slices.Equal(before[:len(before)/8], after[:len(after)/8])
	return startsAlike && !slices.Equal(before, after) && reply.Draws.Total != total, nil
}

// checkCalls sees that f is called about as often as a trial falls between the squeezes.
func (a *answer) checkCalls(ctx context.Context) error {
	r := a.result
	if err := a.evaluateSqueezes(ctx); err != nil {
		return err
	}
	limit := a.task.squeezes.MostGap
	// With no squeezes to go by, any use of f within the limit will do.
	leastShare := 0.0
	mostShare := limit
	expected := "f to be called in some trials, but at most " + format.Percent(limit)
	if s := a.squeezes; s != nil {
		// The M in use is anywhere within bounds, and the gap was measured on a grid.
		gaps := []float64{s.Gap(a.envelope.Best), s.Gap(a.bounds.leastM), s.Gap(a.bounds.mostM)}
		const slack = 10 * squeeze.Resolution
		if slices.Min(gaps) <= limit {
			leastShare = max(slices.Min(gaps)-slack, 0)
			mostShare = min(slices.Max(gaps), limit) + slack
			expected = fmt.Sprintf("f to be called in %s of the trials, those between your squeezes", format.Percent(gaps[0]))
		}
	}
	const name = "calls-of-f"
	calls := r.Run.Reply.GivenCalls
	trials := a.trialsNear(float64(calls) / mostShare)
	observed := fmt.Sprintf("%d calls, which is %s of the trials", calls, format.Percent(float64(calls)/float64(trials)))
	if calls == 0 && a.squeezes == nil {
		a.faults.calls = !r.Verdict.Require(name, false, expected, observed)
		return nil
	}
	// The number of trials is itself random. These weights add up to 1 over all
	// its values from n on, so the binomial test holds whichever it took.
	weight := float64(r.Run.N) / (float64(trials) * float64(trials+1))
	mostShare += float64(a.spareCalls(trials)) / float64(trials)
	result := stat.Share(min(calls, trials), trials, leastShare, mostShare, weight*a.task.Alpha())
	result.P = min(result.P/weight, 1)
	a.faults.calls = !r.Verdict.Test(name, result, a.level(), expected, observed)
	return nil
}

// spareCalls are not held against a sampler: enough for a grid search of M at the start, and a few at any time.
func (a *answer) spareCalls(trials int) int {
	const gridSearch = 10_001
	return min(a.result.Run.Reply.EarlyCalls, gridSearch) + min(16+trials/40, gridSearch)
}

// trialsNear is the number of trials, of those that may have been made, that is nearest to the given one.
func (a *answer) trialsNear(trials float64) int {
	n := float64(a.result.Run.N)
	most := float64(a.countedTrials())
	least := min(max(n*a.bounds.leastM*(1-8/math.Sqrt(n)), n), most)
	if f := a.followed; f != nil && f.allExamined {
		least = float64(f.least)
		most = float64(f.most)
	}
	return int(min(max(trials, least), most))
}

func (a *answer) evaluateSqueezes(ctx context.Context) (err error) {
	r := a.result
	t := a.task.squeezes
	if r.Env.Funcs[t.Lower.Name] != nil && r.Env.Funcs[t.Upper.Name] != nil {
		a.squeezes, _, err = t.Evaluate(ctx, r.Env, a.asked.grid, r.Case.Case.Args)
	}
	return err
}
