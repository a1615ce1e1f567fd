// Package audit checks a course before it is set: that right answers pass, that
// the stubs score nothing, and that each question can tell right from wrong.
package audit

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mcgrade/grader/handout"
	"mcgrade/grader/mark"
	"mcgrade/grader/source"
)

// A Report is the result of an audit.
type Report struct {
	Seeds int `json:"seeds"`
	// FalseFail bounds the chance that correct work loses a mark anywhere.
	FalseFail   float64      `json:"false_fail"`
	Assignments []Assignment `json:"assignments"`
	Problems    []string     `json:"problems"`
}

// An Assignment is one spec's share of the promise, and its questions' power.
type Assignment struct {
	ID        string  `json:"id"`
	FalseFail float64 `json:"false_fail"`
	Questions []Power `json:"questions"`
}

// Run audits the marker's course, marking the reference on that many seeds from the first.
func Run(ctx context.Context, m *mark.Marker, first uint64, seeds int, progress func(done, total int)) (*Report, error) {
	if len(m.Course.Reference.Files) == 0 {
		return nil, fmt.Errorf("an audit needs the model answers, and this course has only %s", mark.RecordingFile)
	}
	r := &Report{Seeds: seeds, Problems: []string{}}
	for _, a := range m.Specs {
		audited := Assignment{ID: a.ID, FalseFail: a.FalseFail}
		for _, q := range a.Questions {
			if p, automatic := powerOf(q); automatic {
				audited.Questions = append(audited.Questions, p)
				r.Problems = append(r.Problems, p.weaknesses()...)
			}
		}
		r.FalseFail, r.Assignments = r.FalseFail+a.FalseFail, append(r.Assignments, audited)
	}

	stubs, err := m.Mark(ctx, mark.Request{Submission: source.Submission{Files: handout.Stubs(m.Specs)}, Jobs: m.Jobs})
	if err != nil {
		return nil, err
	}
	if stubs.Score > 0 {
		r.Problems = append(r.Problems, fmt.Sprintf("the untouched stubs score %v", stubs.Score))
	}

	losses := make([]string, seeds)
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(m.Jobs)
	for i := range seeds {
		group.Go(func() error {
			marked, err := m.Mark(ctx, mark.Request{Submission: m.Course.Reference, Seed: first + uint64(i), Jobs: 1, ShowHidden: true})
			if err == nil {
				losses[i] = marked.Losses()
				progress(int(done.Add(1)), seeds)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, lost := range losses {
		if lost != "" {
			r.Problems = append(r.Problems, fmt.Sprintf("the reference loses marks on seed %d:\n%s", first+uint64(i), lost))
		}
	}
	return r, nil
}
