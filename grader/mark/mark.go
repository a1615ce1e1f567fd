// Package mark takes a submission from source to report. [Marker.Mark] is the
// whole way: build, run, check, diagnose.
package mark

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mcgrade/grader/build"
	"mcgrade/grader/figure"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
	"mcgrade/grader/spec"
)

// Options set up a marker.
type Options struct {
	Only []string // assignments or questions; none means all
	Jobs int
	// Announce is told of slow work that is done once.
	Announce func(string)
}

// A Marker marks submissions against one course. It is safe for concurrent use.
type Marker struct {
	Options
	Course *Course
	Specs  spec.Specs // the part of the course that is being marked

	version   string
	toolchain *build.Toolchain
	reference map[string]answers // by question
}

// New returns a marker, once the course's reference has passed its own specs.
func New(ctx context.Context, course *Course, options Options) (*Marker, error) {
	m := &Marker{Options: options, Course: course, reference: map[string]answers{}}
	var err error
	if m.Specs, err = course.Specs.Only(options.Only); err != nil {
		return nil, err
	}
	if m.version, err = Version(); err != nil {
		return nil, err
	}
	if m.toolchain, err = build.Find(ctx, options.Announce); err != nil {
		return nil, err
	}
	return m, m.loadReference(ctx)
}

// Identity names all that a mark depends on besides the request.
func (m *Marker) Identity() string { return fmt.Sprint(m.version, m.toolchain.Version, m.Course.Hash) }

// A Request is one submission to mark.
type Request struct {
	Student    string
	Submission source.Submission
	Seed       uint64
	Jobs       int // questions to run at once, which never changes a mark
	// Command is how the student would call the grader on this work, short of --only.
	Command    string
	ShowHidden bool
	// Progress, if set, is told each time that a question is done.
	Progress func(done, total int)
}

// Mark marks a submission. Whatever is wrong with the submission is in the
// report; an error is a fault of the grader, the course or the machine.
func (m *Marker) Mark(ctx context.Context, request Request) (*report.Report, error) {
	s := &sitting{Marker: m, Request: request}
	marked, notes, err := s.sit(ctx, m.Specs.Questions())
	if err == nil {
		err = s.blameDivisions(ctx, m.Specs.Questions(), marked)
	}
	if err != nil {
		return nil, err
	}
	r := &report.Report{Version: report.Version, Student: request.Student, Seed: request.Seed, Grader: m.version, Course: m.Course.Hash, Notes: notes}
	var rates []figure.Rate
	for _, a := range m.Specs {
		r.Assignments = append(r.Assignments, report.Assignment{ID: a.ID, Title: a.Title})
		for range a.Questions {
			q := marked[len(r.Questions)]
			q.Assignment = a.ID
			r.Questions, rates = append(r.Questions, q.Question), append(rates, q.rates...)
		}
	}
	r.Comparisons = figure.Comparisons(rates)
	r.Notes = append(r.Notes, hiddenCasesNote(m.Specs.Questions())...)
	r.Total()
	return r, nil
}

// A sitting is the marking of one submission.
type sitting struct {
	*Marker
	Request
	isReference  bool
	realDivision bool
	program      *build.Program // nil if the submission was refused
	refusal      source.Refusal
}

// sit builds the submission and marks the questions, several at once.
func (s *sitting) sit(ctx context.Context, questions []*spec.Question) ([]markedQuestion, []string, error) {
	notes, err := s.Submission.Notes, error(s.Submission.Refused)
	if s.Submission.Refused == "" {
		s.program, err = s.toolchain.Build(ctx, s.Submission.Files, build.Order{
			Questions: questions, Course: s.Course.Specs.Questions(), Threads: s.Request.Jobs, RealDivision: s.realDivision,
		})
	}
	switch {
	case errors.As(err, &s.refusal):
		notes = []string{"The submission was refused: " + string(s.refusal) + "."}
	case err != nil:
		return nil, nil, err
	default:
		defer s.program.Close()
		notes = append(notes[:len(notes):len(notes)], s.program.Notes...)
	}

	marked := make([]markedQuestion, len(questions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Request.Jobs)
	var done atomic.Int64
	for i, q := range questions {
		group.Go(func() (err error) {
			defer Contain(&err)
			if marked[i], err = s.question(ctx, q); s.Progress != nil {
				s.Progress(int(done.Add(1)), len(questions))
			}
			return err
		})
	}
	return marked, notes, group.Wait()
}

// Contain is deferred to turn a panic into an error, so that numbers which
// trip the grader itself leave one student unmarked and not a whole class.
func Contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in the grader: %v\n%s", cause, debug.Stack())
	}
}

func hiddenCasesNote(questions []*spec.Question) []string {
	hidden, withheld := 0, 0
	for _, q := range questions {
		hidden, withheld = hidden+q.Hidden(), withheld+q.Withheld
	}
	switch {
	case withheld > 0:
		return []string{fmt.Sprintf("The lecturer's marking has hidden cases too (%d of them), which this mark leaves out.", withheld)}
	case hidden > 0:
		return []string{fmt.Sprintf("This mark includes hidden cases (%d of them), of which only the result is shown.", hidden)}
	}
	return nil
}
