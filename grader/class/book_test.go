package class

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/source"
)

// bookWith is a class of students 00 to 19 and one written question, with the given sheet.
func bookWith(t *testing.T, manual string) string {
	t.Helper()
	f := &folder{dir: t.TempDir(), record: record{Selection: []string{"a"}, Whole: true, Files: map[string][]string{}}}
	f.Questions = []Question{{ID: "a/why", Marks: 4, Written: true}}
	for i := range 20 {
		f.Students = append(f.Students, &enrolment{Folder: fmt.Sprintf("%02d", i)})
	}
	require.NoError(t, f.save())
	require.NoError(t, os.WriteFile(f.manualPath(), []byte(manual), 0o600))
	return f.dir
}

func open(t require.TestingT, dir string) *Book {
	b, err := Open(dir)
	require.NoError(t, err)
	return b
}

func sheetIn(t *testing.T, dir string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, manualFile))
	require.NoError(t, err)
	return string(data)
}

func TestAnEntryKeepsTheSheetsOwnStyle(t *testing.T) {
	for before, after := range map[string]string{
		"student,question,mark,comment\n07,a/why,,\n":                   "student,question,mark,comment\n07,a/why,1.5,'=1; é\n",
		"Title\r\nStudent;Question;Mark;Comment;By\r\n7;A/WHY;;;JB\r\n": "Title\r\nStudent;Question;Mark;Comment;By\r\n7;A/WHY;1,5;\"'=1; é\";JB\r\n",
		"student,question,mark\n08,a/why,2":                             "student,question,mark,comment\n08,a/why,2\n07,a/why,1.5,'=1; é",
		"student,question,mark\n":                                       "student,question,mark,comment\n07,a/why,1.5,'=1; é\n",
	} {
		dir := bookWith(t, before)
		_, err := open(t, dir).Enter(Change{Student: "07", Question: "a/why", Now: Entry{"1,50", "=1;\n é"}})
		require.NoError(t, err, before)
		assert.Equal(t, sheet.ByteOrderMark+after, sheetIn(t, dir))
		assert.Equal(t, Entry{"1.5", "=1; é"}, open(t, dir).Entry("07", "a/why"))
	}
}

func TestAnyCommentIsReadBackOrRefused(t *testing.T) {
	dir := bookWith(t, "student;question;mark;comment\n")
	rapid.Check(t, func(t *rapid.T) {
		was := open(t, dir).Entry("01", "a/why")
		comment := rapid.StringOf(rapid.RuneFrom([]rune("a1é \"',;=-\n"))).Draw(t, "comment")
		stored, err := open(t, dir).Enter(Change{Student: "01", Question: "a/why", Was: was, Now: Entry{"2", comment}})
		if err != nil {
			assert.ErrorContains(t, err, "split at its comma")
			stored = was
		}
		assert.Equal(t, stored, open(t, dir).Entry("01", "a/why"))
	})
}

func TestMarkersAtOnceLoseNothing(t *testing.T) {
	dir := bookWith(t, "student,question,mark\n")
	book := open(t, dir)
	var markers sync.WaitGroup
	for _, s := range book.Students() {
		markers.Go(func() {
			_, err := book.Enter(Change{Student: s.ID, Question: "a/why", Now: Entry{Mark: "3"}})
			assert.NoError(t, err)
		})
	}
	markers.Wait()
	assert.Equal(t, 20, strings.Count(sheetIn(t, dir), "a/why,3"))
	_, err := book.Enter(Change{Student: "01", Question: "a/why", Now: Entry{Mark: "1"}})
	assert.Equal(t, &Conflict{Entry{Mark: "3"}}, err)
}

func TestOnlyAReturnToAnOlderEntryIsUndone(t *testing.T) {
	dir := bookWith(t, "student,question,mark\n")
	require.NoError(t, os.WriteFile(filepath.Join(dir, journalFile), []byte(`{"student": "cut sh`), 0o600))
	for _, student := range []string{"01", "02"} {
		_, err := open(t, dir).Enter(Change{Student: student, Question: "a/why", Now: Entry{Mark: "3"}})
		require.NoError(t, err)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, manualFile), []byte("student,question,mark\n02,a/why,4\n"), 0o600))
	assert.Equal(t, []Change{{Student: "01", Question: "a/why", Now: Entry{Mark: "3"}}}, open(t, dir).Undone())
}

func TestEveryNameIsKeptInsideItsFolder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		dir := t.TempDir()
		parts := rapid.SampledFrom([]string{"a", "A", "..", ".", "nul.go", "a.pdf", "c:", ".kept.json", "é ", strings.Repeat("x", 300)})
		var files []source.Entry
		for _, name := range rapid.SliceOfN(rapid.SliceOfN(parts, 1, 3), 1, 6).Draw(rt, "names") {
			files = append(files, source.Entry{Path: strings.Join(name, "/"), Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("x")), nil }})
		}
		count := len(files)
		require.NoError(rt, new(receipt).fill(filepath.Join(dir, SubmittedFolder), files))
		assert.Len(rt, Student{Folder: dir}.Submitted(), count)
	})
}
