// Package diagnose names the cause of a lost mark. It never changes a mark, and
// it names a cause only when that cause reproduces what was observed: a wrong
// hint is worse than none.
package diagnose

import (
	"fmt"
	"slices"

	"mcgrade/grader/check"
	"mcgrade/grader/report"
	"mcgrade/grader/spec"
)

// A Case is a judged run of a sampler, ready to be explained.
type Case struct {
	*check.Result
	// Decisions is nil unless the trials of a rejection sampler could be replayed.
	Decisions *Decisions
	// sound lists the cases whose samples were right, which
	// an ignored parameter would make this one resemble.
	sound []*spec.Case
}

// Examine prepares a result for diagnosis.
func Examine(r *check.Result) *Case { return &Case{Result: r, Decisions: replay(r)} }

// A finding is a diagnosis, or nil for none.
type finding = *report.Diagnosis

func found(kind, format string, args ...any) finding {
	return &report.Diagnosis{Kind: kind, Text: fmt.Sprintf(format, args...)}
}

// Causes explains the marks that the cases of one question lost.
func Causes(cases []*Case) []report.Diagnosis {
	var sound []*spec.Case
	for _, c := range cases {
		if c.Distributed {
			sound = append(sound, c.Case)
		}
	}
	var causes []report.Diagnosis
	for _, c := range cases {
		c.sound = sound
		for _, f := range c.findings() {
			if f == nil {
				continue
			}
			if i := slices.IndexFunc(causes, func(d report.Diagnosis) bool { return d.Kind == f.Kind }); i < 0 {
				f.Case = c.Case.Name
				causes = append(causes, *f)
			} else if causes[i].Text == f.Text {
				causes[i].Case = "" // it is not one case's alone
			}
		}
	}
	return causes
}

func (c *Case) findings() []finding {
	switch {
	case c.Credit == 1:
		return nil
	case c.Failed(check.Method):
		return []finding{found("forbidden randomness", "whatever the samples are like, this scores 0; make every draw on r, and only of these kinds: %s", check.AllowedDraws(c.Question, c.Case))}
	case c.Sorted == nil:
		return []finding{c.malformed()}
	case c.Distributed:
		return []finding{first(c.knownMistake, c.wrongProposal, c.envelope), c.miscounted(), c.misreportedM(), c.technique()}
	}
	// From the most particular explanation to the most general.
	return []finding{first(
		c.knownMistake, c.unusedQuantile, c.wrongProposal, c.cutBySqueezes, c.envelope, c.wrongTest,
		c.ignoredParameter, c.shifted, c.wrongParameter,
		c.piledUp, c.rounded, c.dependent, c.tailCut, c.wrongMasses, c.slightlyOut,
	)}
}

func first(theories ...func() finding) finding {
	for _, theory := range theories {
		if f := theory(); f != nil {
			return f
		}
	}
	return nil
}
