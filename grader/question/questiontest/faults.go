package questiontest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// A Fault is a wrong answer that gets a diagnosis, and one much like it that must not.
type Fault struct {
	Cause           string
	Fires, NearMiss Answer
	// Says is some words of the diagnosis, if they matter.
	Says string
}

// Explains tests each fault. Borrowed are the functions that follow the faulty one.
func (q *Question) Explains(t *testing.T, faults []Fault, borrowed ...Answer) {
	t.Helper()
	for _, f := range faults {
		t.Run(f.Cause, func(t *testing.T) {
			t.Parallel()
			fired := q.Mark(1, append([]Answer{f.Fires}, borrowed...)...)
			assert.Less(t, fired.Credit, 1.0)
			if assert.Equal(t, []string{f.Cause}, fired.Causes, "failed: %v", fired.Failed) {
				assert.Contains(t, fired.Diagnoses[0].Text, f.Says)
			}
			missed := q.Mark(1, append([]Answer{f.NearMiss}, borrowed...)...)
			assert.Less(t, missed.Credit, 1.0, "a near miss must be wrong too")
			assert.NotContains(t, missed.Causes, f.Cause)
		})
	}
}
