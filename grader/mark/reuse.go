package mark

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"mcgrade/grader/lang"
	"mcgrade/grader/question"
	"mcgrade/grader/report"
)

// A Marking is a report, with what a later one needs to reuse any part of it.
type Marking struct {
	Report *report.Report
	Files  string           // a digest of the code
	Bases  map[string]Basis // by automatic question
	// Redone are the questions that were not taken from an earlier marking.
	Redone []string
}

// Settings changes whenever anything but the code that a mark depended on does.
func (m Marking) Settings() (all string) {
	for _, q := range m.Report.Questions {
		all += m.Bases[q.ID].Setting
	}
	return all
}

// A Basis is what a question's mark depended on, and what the question adds to the whole report.
type Basis struct {
	// Answers is a digest of the code that it ran, and Setting of everything else.
	Setting, Answers string

	Code    []lang.Piece
	Doubt   string // before any that the submission as a whole casts on it
	Bars    []question.Bar
	Choices []lang.Choice
}

func digest(format string, args ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, format, args...)))
}

func (s *session) setting(q *question.Question) string {
	tools := s.marker.tools(s.request.Submission.Files)
	return digest("%s %q %s %v %s %d %t", s.marker.version, tools, q.Digest, q.Alpha, s.marker.recordDigests[q.ID], s.request.Seed, s.request.ShowHidden)
}

// isSettled reports whether q is known to be as it was, with no need to build its code.
func (s *session) isSettled(q *question.Question) bool {
	return !q.Written() && s.earlier.Files == s.files && s.earlier.Bases[q.ID].Setting == s.setting(q)
}

// reuse gives m its basis, and then its earlier mark if that had the same one.
func (s *session) reuse(m *marked) bool {
	if s.isReference {
		return false
	}
	q := m.question
	earlier := s.earlier.Bases[q.ID]
	if !s.isSettled(q) {
		m.basis = s.basis(q)
		if m.basis.Setting != earlier.Setting || m.basis.Answers != earlier.Answers {
			return false
		}
	}
	questions := s.earlier.Report.Questions
	kept := questions[slices.IndexFunc(questions, func(other report.Question) bool { return other.ID == q.ID })]
	kept.Title = m.report.Title
	kept.Text = m.report.Text
	kept.Rerun = m.report.Rerun
	kept.Doubt = earlier.Doubt
	m.report = kept
	m.basis = earlier
	m.reused = true
	return true
}

func (s *session) basis(q *question.Question) Basis {
	b := Basis{Setting: s.setting(q), Answers: string(s.refusal)}
	if s.refusal != "" {
		return b
	}
	add := func(a *lang.Answer) {
		b.Answers = digest("%s %s %v %#v %#v %q", b.Answers, a.Digest, a.Position, a.Fault, a.Suspect, a.Remarks)
	}
	needs := q.Task.Needs()
	for _, f := range needs.Functions {
		a := s.answers[f.Name]
		add(a)
		b.Code = append(b.Code, a.Code...)
		b.Choices = append(b.Choices, a.Choices...)
	}
	if len(s.programs) > 0 {
		for _, f := range needs.Borrowed {
			add(s.beside(needs.Functions[0].Name)[f.Name])
		}
	}
	b.Answers = digest("%s %q", b.Answers, b.Choices)
	return b
}
