package diagnose

import (
	"regexp"

	"mcgrade/grader/report"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
)

var outOfRange = regexp.MustCompile(`index out of range \[(\d+)\] with length (\d+)`)

// Failure explains a run that did not finish, where its message does not.
func Failure(q *spec.Question, f *sandbox.Failure) []report.Diagnosis {
	var cause finding
	switch index := outOfRange.FindStringSubmatch(f.Message); {
	case index != nil && index[2] == "0":
		cause = found("index into an empty slice", "a Go slice does not grow when you assign past its end; use append, or make([]float64, n)")
	case index != nil && index[1] == index[2]:
		cause = found("index one past the end", "Go counts from 0, so the last element of x is x[len(x)-1]")
	case f.Cause == sandbox.OutOfDraws && q.Kind == spec.Rejection:
		cause = found("out of draws", "either next to nothing is accepted, or the loop does not notice when it has n samples")
	default:
		return nil
	}
	return []report.Diagnosis{*cause}
}
