package mark

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/build"
	"mcgrade/grader/check"
	"mcgrade/grader/diagnose"
	"mcgrade/grader/figure"
	"mcgrade/grader/outline"
	"mcgrade/grader/report"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
)

// The checks that come before any of package check's.
const (
	buildCheck = "build"
	runCheck   = "run"
)

// A markedQuestion is a question's report, with what it leaves for the whole.
type markedQuestion struct {
	report.Question
	rates     []figure.Rate
	answers   answers
	choices   []string // which version was used, of whatever is defined twice
	divisions []string // constants such as 16/9, if it lost marks
}

// A markedCase is all that one case gave. Only [markedQuestion.add] may put any
// of it in a report, so that nothing of a hidden case gets out.
type markedCase struct {
	check.Verdict
	spec    *spec.Case
	failure *sandbox.Failure // it did not run to the end
	output  string
	remarks []string
	figures []report.Figure
	answer  check.Reference
}

// notRun is the lot of the cases after one that hung, so that a question waits for the watchdog once.
var notRun = &sandbox.Failure{Message: "not run, as an earlier case never finished"}

// answerTo is the reference's output, or nil while that is what is being made.
func (s *sitting) answerTo(q *spec.Question, c *spec.Case) *check.Reference {
	if s.isReference {
		return nil
	}
	return s.reference[q.ID][c.Name]
}

func (s *sitting) shows(c *spec.Case) bool { return !c.Hidden || s.ShowHidden }

func (s *sitting) question(ctx context.Context, q *spec.Question) (markedQuestion, error) {
	m := markedQuestion{Question: report.Question{
		ID: q.ID, Title: q.Title, Text: q.Text, MaxScore: q.Marks, Checks: []report.Check{}, HiddenCases: q.Hidden(),
	}}
	if q.Kind == spec.Manual {
		m.Status, m.Awaiting = report.Manual, true
		return m, nil
	}
	visible := len(slices.DeleteFunc(slices.Clone(q.Cases), func(c *spec.Case) bool { return !s.shows(c) }))
	if visible < len(q.Cases) {
		m.Visible = &report.Part{MaxScore: report.Round(q.Marks * float64(visible) / float64(len(q.Cases)))}
	}
	if s.Command != "" {
		m.Rerun = s.Command + " --only " + q.ID
	}
	if !s.runnable(q, &m) {
		return m, nil
	}
	run := s.sampler
	switch q.Kind {
	case spec.Formula:
		run = s.formula
	case spec.Squeeze:
		run = s.squeeze
	default:
	}
	cases, diagnoses, err := run(ctx, q)
	if err != nil {
		return m, fmt.Errorf("marking %s: %w", q.ID, err)
	}
	m.Diagnoses, m.answers = diagnoses, answers{}
	credit, forfeit, crashed := 0.0, false, false
	for i, c := range cases {
		m.add(q, c, i, s.shows(c.spec))
		credit += c.Credit / float64(len(cases))
		forfeit = forfeit || c.Failed(check.Method)
		crashed = crashed || c.failure != nil
		// The visible cases come first.
		if i == visible-1 && m.Visible != nil && !forfeit {
			m.Visible.Score = report.Round(credit * q.Marks)
		}
	}
	if forfeit {
		credit = 0
	}
	m.Award(credit)
	if crashed && m.Status == report.Fail {
		m.Status = report.Error
	}
	if suspect := s.function(q, 0).Suspect; suspect != nil && m.Lost() {
		m.blameSetUp(suspect)
		return m, nil
	}
	for i := 0; m.Lost() && !forfeit && i < len(q.Functions); i++ {
		m.divisions = slices.Compact(append(m.divisions, s.function(q, i).WholeDivisions...))
	}
	// A squeeze question is about two functions: point at the one that is wrong.
	if failures := m.Failures(); len(failures) > 0 && failures[0].Name == check.Upper {
		m.Position = s.function(q, 1).Position
	}
	return m, nil
}

// blameSetUp explains lost marks by set-up code that had to be left out.
func (m *markedQuestion) blameSetUp(fault *outline.Fault) {
	text := fmt.Sprintf("this ran without set-up code that fails, and that may be meant to fill one of its variables: %s: %s", fault.Position, fault.Message)
	m.Diagnoses = []report.Diagnosis{{Kind: "set-up fails", Text: clip(text)}}
	if m.Score == 0 {
		m.Status = report.Error
	}
}

func (s *sitting) function(q *spec.Question, i int) *build.Function {
	return s.program.Functions[q.Functions[i]]
}

// runnable reports whether q's functions were built, and if not says why in m.
func (s *sitting) runnable(q *spec.Question, m *markedQuestion) bool {
	if s.program == nil {
		m.Status, m.Checks = report.Error, []report.Check{{Name: buildCheck, Observed: string(s.refusal)}}
		return false
	}
	m.Position = s.function(q, 0).Position
	for i := range q.Functions {
		f := s.function(q, i)
		m.remark(f.Remarks...)
		m.choices = append(m.choices, f.Choices...)
		if f.Fault == nil {
			continue
		}
		m.Status, m.Position = report.Error, cmp.Or(f.Fault.Position, f.Position)
		failed := report.Check{Name: buildCheck, Expected: "code that builds", Observed: clip(f.Fault.Message), Position: f.Fault.Position}
		kind := "does not build"
		if f.Missing {
			m.Status, failed.Expected, kind = report.Missing, "", "function missing"
		}
		if f.Fault.Doubt {
			m.Doubt = failed.Observed + "."
		}
		m.Checks = []report.Check{failed}
		if f.Fault.Hint != "" {
			m.Diagnoses = []report.Diagnosis{{Kind: kind, Text: clip(f.Fault.Hint)}}
		}
		return false
	}
	return true
}

func (m *markedQuestion) add(q *spec.Question, c markedCase, index int, shown bool) {
	m.answers[c.spec.Name] = &c.answer
	if !shown {
		result := report.Check{Case: fmt.Sprintf("%d (hidden)", index+1), Name: report.HiddenCheck, Passed: c.Credit == 1, Expected: "every check to pass"}
		switch {
		case c.failure != nil:
			result.Observed = "it did not finish"
		case c.Failed(check.Method):
			result.Observed = "it made a draw that is not allowed"
		default:
			result.Observed = "it earned " + check.Percent(c.Credit) + " of the case's marks"
		}
		m.Checks = append(m.Checks, result)
		return
	}
	if f := c.failure; f != nil {
		c.Checks = []report.Check{{Name: runCheck, Expected: "a result", Observed: clip(f.Message), Position: f.Position}}
		if m.Diagnoses == nil {
			m.Diagnoses = diagnose.Failure(q, f)
		}
	}
	for _, made := range c.Checks {
		made.Case = c.spec.Name
		m.Checks = append(m.Checks, made)
	}
	m.remark(c.remarks...)
	m.Output = cmp.Or(m.Output, strings.ToValidUTF8(c.output, "?"))
	if len(c.figures) > 0 {
		m.Panels = append(m.Panels, report.Panel{Case: c.spec.Name, Lost: c.Credit < 1, Figures: c.figures})
	}
	if c.answer.Rate > 0 {
		m.rates = append(m.rates, figure.Rate{Question: q, Case: c.spec, Observed: c.answer.Rate})
	}
}

func (m *markedQuestion) remark(remarks ...string) {
	const most = 6
	for _, r := range remarks {
		if len(m.Remarks) < most && !slices.Contains(m.Remarks, clip(r)) {
			m.Remarks = append(m.Remarks, clip(r))
		}
	}
}

// clip bounds a message that quotes a student.
func clip(message string) string {
	const most = 500
	if len(message) > most {
		message = message[:most] + "..."
	}
	return strings.ToValidUTF8(message, "?")
}
