package rejection

import (
	"fmt"
	"math"
	"slices"

	"mcgrade/grader/internal/format"
	"mcgrade/grader/question"
	"mcgrade/grader/stat"
)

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

func (a *answer) miscounted() question.Finding {
	n := a.result.Run.N
	total := a.result.Run.Reply.Draws.Total
	if a.followed == nil && a.countedTrials() == n && total%n == 0 && (a.faults.rate || a.faults.proposal) {
		return question.Found("nothing rejected", "no trial was rejected; the question asks for proposals that are each kept or rejected")
	}
	if a.claims(n) && total > 2*n && (a.faults.rate || a.faults.trials) {
		return question.Found("rejections not counted", "Trials equals n, so it counts only the proposals that were kept")
	}
	if !a.faults.trials {
		return nil
	}
	claimed := *a.claimedTrials
	f := a.followed
	switch {
	case claimed == 0:
		return question.Found("Trials not set", "Trials is 0; add 1 to it for every proposal")
	case f == nil:
		return question.Found("Trials does not match the draws", "%d draws cannot make %d samples in %d trials; count each proposal as you make it",
			total, n, claimed)
	case claimed+n == f.most:
		return question.Found("acceptances not counted", "Trials is short by exactly n, so it counts only the rejections")
	case claimed == f.exact-1 || claimed == f.most+1:
		return question.Found("Trials off by one", "the draws show %d trials, not %d", f.most, claimed)
	case claimed == total:
		return question.Found("draws counted as trials", "Trials equals the number of draws; a trial is a proposal together with its decision")
	}
	return question.Found("Trials does not match the draws", "the draws show %s trials, not %d; count each proposal as you make it",
		f.describeCount(), claimed)
}

func (a *answer) misreportedRate() question.Finding {
	switch {
	case !a.faults.claimedRate:
		return nil
	case stat.Close(*a.claimedRate*a.rate, 1, 0.02):
		return question.Found("rate upside down", "the acceptance_rate that you return is the trials over n; it should be n over the trials")
	case stat.Close(*a.claimedRate, 100*a.rate, 0.02):
		return question.Found("rate as a percentage", "the acceptance_rate that you return is a percentage; it should be a share, from 0 to 1")
	}
	return question.Found("rate does not match the draws", "the acceptance_rate that you return is not the share of your proposals that were kept")
}

func (a *answer) misreportedM() question.Finding {
	if !a.faults.m || a.envelope == nil {
		return nil
	}
	claimed := *a.claimedM
	m, found := a.mInUse()
	switch {
	case found && m == claimed:
		return nil
	case found && math.Abs(claimed*m-1) < 0.005:
		return question.Found("1/M reported", "the M in your result is the acceptance rate; your test uses its reciprocal, %.4g", m)
	case !a.faults.rate && a.lacksConstants(claimed):
		return question.Found("M for unnormalised densities",
			"M = %s bounds f/g with a normalising constant left out. The test may leave it out, but the M that you return must have it: here %s",
			format.Number(claimed), format.Number(a.envelope.Best))
	case found:
		return question.Found("reported M not the one in use", "your result says M = %s, but your test works as if M = %.4g",
			format.Number(claimed), m)
	}
	return nil
}

// lacksConstants reports whether m is right for f or g, or both, written without a normalising constant.
func (a *answer) lacksConstants(m float64) bool {
	f := a.envelope.Target.Kernel
	g := a.envelope.Proposal.Kernel
	return slices.ContainsFunc([]float64{f, f / g, 1 / g}, func(factor float64) bool { return a.bounds.admit(m / factor) })
}
