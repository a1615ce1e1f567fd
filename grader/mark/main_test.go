package mark_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"mcgrade/grader/mark"
	"mcgrade/grader/mark/marktest"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

func TestMain(m *testing.M) { marktest.Main(m) }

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
