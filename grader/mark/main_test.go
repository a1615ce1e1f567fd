package mark_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"mcgrade/grader/course"
	"mcgrade/grader/lang/golang/sandbox"
	"mcgrade/grader/mark"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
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

// markerOf is a marker for the course in dir, or for the built-in one.
func markerOf(t *testing.T, dir string, only ...string) *mark.Marker {
	t.Helper()
	c, err := course.Load(dir)
	require.NoError(t, err)
	m, err := mark.New(t.Context(), c, mark.Options{Only: only, Jobs: 2, Announce: func(string) {}})
	require.NoError(t, err)
	return m
}

func markFiles(t *testing.T, m *mark.Marker, seed uint64, files ...source.File) *report.Report {
	t.Helper()
	r, err := m.Mark(t.Context(), mark.Request{Student: "test", Submission: source.Submission{Files: files}, Seed: seed, Jobs: 1})
	require.NoError(t, err)
	return r
}

func question(t *testing.T, r *report.Report, id string) report.Question {
	t.Helper()
	for _, q := range r.Questions {
		if q.ID == id {
			return q
		}
	}
	require.FailNow(t, "no such question", id)
	return report.Question{}
}
