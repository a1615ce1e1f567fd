// Package mark takes a submission from source to report. [Marker.Mark] is the
// whole way: build, run, check, diagnose.
package mark

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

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
func (m *Marker) Identity() string { return m.identity(m.Specs...) }

func (m *Marker) identity(specs ...*spec.Assignment) string {
	return fmt.Sprint(m.version, m.toolchain.Version, m.Course.hash(specs...))
}

// SelfTest is an error if no submission could be marked on this machine just now.
func (m *Marker) SelfTest(ctx context.Context) error { return m.toolchain.SelfTest(ctx) }

// Warm compiles all that any submission could need, so that none has to wait for it.
func (m *Marker) Warm(ctx context.Context) error { return m.toolchain.Warm(ctx) }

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
	s := &sitting{Marker: m, Request: request}
	marked, notes, err := s.sit(ctx, m.Specs.Questions())
	if err == nil {
		err = s.blameDivisions(ctx, m.Specs.Questions(), marked)
	}
	if err != nil {
		return nil, err
	}
	r := &report.Report{
		Version: report.Version, Student: request.Student, Seed: request.Seed, Grader: m.version, Course: m.Course.hash(m.Specs...),
		SecretSeed: request.SecretSeed, ShowsHidden: request.ShowHidden,
	}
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
	r.Attention = s.doubts(r, marked)
	r.Notes = slices.Concat(r.Attention, notes, hiddenCasesNote(m.Specs.Questions(), request.ShowHidden))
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
	var notes []string
	if err := s.build(ctx, questions); err != nil {
		return nil, nil, err
	}
	if s.program != nil {
		defer s.program.Close()
		notes = s.program.Notes
	}
	marked := make([]markedQuestion, len(questions))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Request.Jobs)
	var done atomic.Int64
	// Half of the time is shared out, so that a slow answer cannot take the later ones' turns.
	reserve := time.Until(s.Deadline) / time.Duration(2*len(questions))
	for i, q := range questions {
		group.Go(func() (err error) {
			defer Contain(&err)
			turn, cancel := s.until(ctx, reserve*time.Duration(len(questions)-1-i))
			defer cancel()
			marked[i], err = s.question(turn, q)
			if err != nil && errors.Is(turn.Err(), context.DeadlineExceeded) {
				marked[i].leaveInDoubt(outOfTime)
				err = nil
			}
			if s.Progress != nil {
				s.Progress(int(done.Add(1)), len(questions))
			}
			return err
		})
	}
	return marked, notes, group.Wait()
}

const outOfTime = "marking ran out of time"

// until ends some time before the deadline, if there is one.
func (s *sitting) until(ctx context.Context, before time.Duration) (context.Context, context.CancelFunc) {
	if s.Deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, s.Deadline.Add(-before))
}

// build leaves s with a program, or else with a refusal.
func (s *sitting) build(ctx context.Context, questions []*spec.Question) (err error) {
	s.refusal = s.Submission.Refused
	if s.refusal != "" {
		return nil
	}
	ctx, cancel := s.until(ctx, 0)
	defer cancel()
	s.program, err = s.toolchain.Build(ctx, s.Submission.Files, build.Order{
		Questions: questions, Course: s.Course.Specs.Questions(), Threads: s.Request.Jobs, RealDivision: s.realDivision,
	})
	switch {
	case errors.As(err, &s.refusal):
		return nil
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		s.refusal = outOfTime
		return nil
	}
	return err
}

// Contain is deferred to turn a panic into an error, so that numbers which
// trip the grader itself leave one student unmarked and not a whole class.
func Contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in the grader: %v\n%s", cause, debug.Stack())
	}
}

func hiddenCasesNote(questions []*spec.Question, shown bool) []string {
	hidden, withheld := 0, 0
	for _, q := range questions {
		hidden, withheld = hidden+q.Hidden(), withheld+q.Withheld
	}
	switch {
	case withheld > 0:
		return []string{fmt.Sprintf("The lecturer's marking has hidden cases too (%d of them), which this mark leaves out.", withheld)}
	case hidden > 0 && !shown:
		return []string{fmt.Sprintf("This mark includes hidden cases (%d of them), of which only the result is shown.", hidden)}
	}
	return nil
}
