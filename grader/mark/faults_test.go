package mark_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/mark/marktest"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

// TestFaults marks each archive in testdata/faults. Its heading has a line for
// each question: the id, the status, and then any words that its report must
// hold, separated by " | ".
func TestFaults(t *testing.T) {
	marktest.Marker(t, "") // the reference, once and not in a race
	names, err := filepath.Glob("testdata/faults/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			require.NoError(t, err)
			var ids []string
			var expected [][]string
			for line := range strings.Lines(string(archive.Comment)) {
				if fields := strings.Split(strings.TrimSpace(line), " | "); len(fields) > 1 {
					ids = append(ids, fields[0])
					expected = append(expected, fields)
				}
			}
			var files []source.File
			for _, f := range archive.Files {
				files = append(files, source.File{Name: f.Name, Text: string(f.Data)})
			}
			r := markFiles(t, marktest.Marker(t, "", ids...), 1, files...)
			for _, fields := range expected {
				q := question(t, r, fields[0])
				alone := report.Report{Assignments: r.Assignments, Notes: r.Notes, Questions: []report.Question{q}}
				text := string(alone.Text(false))
				assert.Equal(t, fields[1], string(q.Status), text)
				for _, words := range fields[2:] {
					if absent, negated := strings.CutPrefix(words, "not "); negated {
						assert.NotContains(t, text, absent)
					} else {
						assert.Contains(t, text, words)
					}
				}
			}
		})
	}
}
