// Package mark takes a submission from source to report. [Marker.Mark] is the
// whole way: build, judge each case, and explain. It knows no kind of question
// and no language.
package mark

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"mcgrade/grader/course"
	"mcgrade/grader/lang"
	"mcgrade/grader/question"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

// Options set up a marker.
type Options struct {
	Only []string // assignments or questions; none means all
	Jobs int
	// Announce is told of slow work that is done once.
	Announce func(string)
	// Unconfined is for marking one's own work where R cannot be confined.
	Unconfined bool
}

// A Marker marks submissions against one course. It is safe for concurrent use.
type Marker struct {
	Options
	Course *course.Course
	Specs  course.Specs // the part of the course that is being marked

	version    string
	toolchains map[lang.Language]lang.Toolchain
	records    map[string][]question.Record // by question
}

// New returns a marker, once the course's reference has passed its own specs.
func New(ctx context.Context, c *course.Course, options Options) (*Marker, error) {
	m := &Marker{Options: options, Course: c, toolchains: map[lang.Language]lang.Toolchain{}}
	var err error
	m.Specs, err = c.Specs.Only(options.Only)
	if err != nil {
		return nil, err
	}
	m.version, err = Version()
	if err != nil {
		return nil, err
	}
	for _, l := range course.Languages {
		m.toolchains[l] = l.Open(ctx, lang.Options{Announce: options.Announce, Unconfined: options.Unconfined})
	}
	return m, m.loadRecords(ctx)
}

// Identity names all that the mark of these files depends on, besides themselves and the request.
func (m *Marker) Identity(files []source.File) string { return m.identity(files, m.Specs...) }

func (m *Marker) identity(files []source.File, specs ...*course.Assignment) string {
	identity := m.version + " " + m.Course.Hash(specs...)
	for _, l := range course.LanguagesOf(files) {
		identity += " " + m.toolchains[l].Version()
	}
	return identity
}

// SelfTest is an error if nothing in the model answers' language could be marked on this machine just now.
func (m *Marker) SelfTest(ctx context.Context) error {
	for _, l := range course.LanguagesOf(m.Course.Reference.Files) {
		if err := m.toolchains[l].SelfTest(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Warm does beforehand all the slow work that any submission could cause. It announces a language that cannot be run.
func (m *Marker) Warm(ctx context.Context) error {
	for _, l := range course.Languages {
		err := m.toolchains[l].Warm(ctx)
		if missing, isMissing := errors.AsType[*lang.Unavailable](err); isMissing {
			m.Announce(missing.Why)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// A Request is one submission to mark.
type Request struct {
	Student    string
	Submission source.Submission
	Seed       uint64
	Jobs       int // questions to run at once, which never changes a mark
	// Command is how the student would call the grader on this work, short of --only.
	Command    string
	ShowHidden bool
	// SecretSeed keeps the seed out of all that is written for the student to read.
	SecretSeed bool
	// Deadline, if set, is when the report is due. What is not marked by then is left in doubt.
	Deadline time.Time
	// Progress, if set, is told each time that a question is done.
	Progress func(done, total int)
}

// Mark marks a submission. Whatever is wrong with the submission is in the
// report; an error is a fault of the grader, the course or the machine.
func (m *Marker) Mark(ctx context.Context, request Request) (*report.Report, error) {
	s := &session{marker: m, request: request}
	questions := m.Specs.Questions()
	marked, err := s.markAll(ctx, questions)
	if err != nil {
		return nil, err
	}
	if err := s.blameTraps(ctx, marked); err != nil {
		return nil, err
	}
	r := &report.Report{
		Version: report.Version, Student: request.Student, Seed: request.Seed, Grader: m.version, Course: m.Course.Hash(m.Specs...),
		SecretSeed: request.SecretSeed, ShowsHidden: request.ShowHidden,
	}
	var bars []question.Bar
	for _, a := range m.Specs {
		r.Assignments = append(r.Assignments, report.Assignment{ID: a.ID, Title: a.Title})
		for range a.Questions {
			q := marked[len(r.Questions)]
			q.report.Assignment = a.ID
			r.Questions = append(r.Questions, q.report)
			bars = append(bars, q.bars...)
		}
	}
	r.Comparisons = question.Charts(bars)
	r.Attention = slices.Concat(s.doubts(r), choiceNotes(marked))
	r.Notes = slices.Concat(r.Attention, s.notes, hiddenCasesNote(questions, request.ShowHidden))
	r.Total()
	return r, nil
}

// Recover is deferred to turn a panic into an error, so that numbers which
// trip the grader itself leave one student unmarked and not a whole class.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in the grader: %v\n%s", cause, debug.Stack())
	}
}

func hiddenCasesNote(questions []*question.Question, shown bool) []string {
	var hidden, withheld int
	for _, q := range questions {
		hidden += q.Hidden()
		withheld += q.Withheld
	}
	switch {
	case withheld > 0:
		return []string{fmt.Sprintf("The lecturer's marking has hidden cases too (%d of them), which this mark leaves out.", withheld)}
	case hidden > 0 && !shown:
		return []string{fmt.Sprintf("This mark includes hidden cases (%d of them), of which only the result is shown.", hidden)}
	}
	return nil
}
