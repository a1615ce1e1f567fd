package mark

import (
	"context"
	"slices"

	"mcgrade/grader/report"
	"mcgrade/grader/spec"
)

// blameDivisions finds the lost marks that a constant such as 16/9 has a hand
// in, by experiment: it marks those questions again with the constants divided
// as R would divide them, and sees whether that changes anything for the better.
func (s *sitting) blameDivisions(ctx context.Context, questions []*spec.Question, marked []markedQuestion) error {
	var suspects []*spec.Question
	for i, q := range questions {
		if len(marked[i].divisions) > 0 {
			suspects = append(suspects, q)
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	again := &sitting{Marker: s.Marker, Request: s.Request, realDivision: true}
	again.Progress = nil
	mended, _, err := again.sit(ctx, suspects)
	if err != nil {
		return err
	}
	for k, after := range mended {
		before := &marked[slices.Index(questions, suspects[k])]
		changed := !slices.EqualFunc(before.Checks, after.Checks, func(a, b report.Check) bool { return a.Observed == b.Observed })
		if after.Status == report.Error || after.Score < before.Score || !changed {
			continue
		}
		if suspects[k].Kind == spec.Formula {
			before.Diagnoses = nil // any pattern in the values is this one's doing
		}
		for _, text := range slices.Backward(before.divisions) {
			before.Diagnoses = slices.Insert(before.Diagnoses, 0, report.Diagnosis{Kind: "whole-number division", Text: clip(text)})
		}
	}
	return nil
}
