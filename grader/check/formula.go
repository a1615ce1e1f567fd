package check

import (
	"fmt"
	"math"

	"mcgrade/grader/spec"
)

// Formula judges one value of a formula against the reference's. The reference
// itself, for which ref is nil, is judged against the spec's, if it gives one.
func Formula(q *spec.Question, c *spec.Case, got float64, ref *Reference) Verdict {
	want := got
	if ref != nil {
		want = ref.Value
	} else if c.Want != nil {
		want = *c.Want
	}
	var v Verdict
	if v.require(Value, Close(got, want, q.Tolerance.Formula), fmt.Sprintf("%.9g", want), fmt.Sprintf("%.9g", got)) {
		v.Credit = 1
	}
	return v
}

// Close reports whether got is finite and within a relative tolerance of want.
// A want of 0, give or take rounding, has no size to be relative to.
func Close(got, want, tolerance float64) bool {
	const rounding = 1e-14
	return !NotFinite(want) && math.Abs(got-want) <= tolerance*math.Abs(want)+rounding
}
