package audit_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/course"
	"mcgrade/grader/course/audit"
	"mcgrade/grader/course/handout"
	"mcgrade/grader/lang/golang/sandbox"
	"mcgrade/grader/mark"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfWorker()
	cache, err := os.MkdirTemp("", "mcgrade-test")
	if err != nil || os.Setenv("MCGRADE_CACHE", cache) != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

func markerOf(t *testing.T, dir string) *mark.Marker {
	t.Helper()
	c, err := course.Load(dir)
	require.NoError(t, err)
	m, err := mark.New(t.Context(), c, mark.Options{Jobs: 2, Announce: func(string) {}})
	require.NoError(t, err)
	return m
}

// The course has exercises that the grader was not designed round.
func TestAnotherTermCanBeSetAuditedAndHandedOut(t *testing.T) {
	lecturer := markerOf(t, "testdata/term")
	r, err := audit.Run(t.Context(), lecturer, 1, 1, func(int, int) {})
	require.NoError(t, err)
	assert.Empty(t, r.Problems)
	assert.Len(t, r.Assignments[0].Questions, 6)

	tree, err := handout.ForStudents(lecturer, "")
	require.NoError(t, err)
	assert.NotContains(t, string(tree["specs/data/trial.csv"]), "7.25")
	dir := t.TempDir()
	_, err = tree.Write(dir)
	require.NoError(t, err)
	marked, err := markerOf(t, dir).Mark(t.Context(), mark.Request{Submission: lecturer.Course.Reference, Seed: 2, Jobs: 2})
	require.NoError(t, err)
	assert.Empty(t, marked.Losses())
}
