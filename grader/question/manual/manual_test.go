package manual_test

import (
	"testing"

	"mcgrade/grader/question/questiontest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWrittenQuestionHasMarksAndNothingToRun(t *testing.T) {
	q, err := questiontest.Load("{id: q, kind: manual, marks: 3}")
	require.NoError(t, err)
	assert.True(t, q.Written())
	assert.InDelta(t, 3, q.Marks, 0)
	_, err = questiontest.Load("{id: q, kind: manual, marks: 3, function: F}")
	assert.ErrorContains(t, err, `unknown key "function" in a manual question`)
}
