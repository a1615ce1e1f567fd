package source_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"mcgrade/grader/disk"
	"mcgrade/grader/source"
)

type tree map[string]string

func (files tree) zipped(t *testing.T) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range files {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.Contains(name, "link") {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		w, err := archive.CreateHeader(header)
		require.NoError(t, err)
		_, err = w.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.String()
}

func (files tree) read(t *testing.T) source.Submission {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, disk.Write(filepath.Join(dir, name), []byte(text)))
	}
	s, err := source.Read(dir)
	require.NoError(t, err)
	return s
}

const answer = "package main\n\n// café\nfunc F() {}\n"

func TestWorkAsStudentsSendIt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(answer)
	require.NoError(t, err)
	cluttered := tree{
		"My Work/lab é/A.GO": answer, "__MACOSX/My Work/._a.go": "junk", "a.go~": "x", "#a.go#": "x", ".#a.go": "x", "a.go.bak": "x",
		"go.mod": "module mine", "a_test.go": "x", "vendor/x/x.go": "x", "grader/mc/rand.go": "x", ".history/a.go": "x",
		"_old/a.go": "x", "scratch.go": "//go:build ignore\n",
	}
	for name, files := range map[string]tree{
		"cluttered":    cluttered,
		"zipped":       {"work.ZIP": cluttered.zipped(t)},
		"zip in a zip": {"work.zip": tree{"inner.zip": cluttered.zipped(t)}.zipped(t)},
		"old zip":      {"a.go": answer, "backup.zip": tree{"a.go": "old"}.zipped(t)},
		"BOM and CRLF": {"a.go": "\ufeff" + strings.ReplaceAll(answer, "\n", "\r\n")},
		"bare CR":      {"a.go": strings.ReplaceAll(answer, "\n", "\r")},
		"UTF-16":       {"a.go": utf16},
		"underscore":   {"_work/a.go": answer},
		"backslashes":  {"a.zip": tree{`work\caf` + "\x82.go": answer, `__MACOSX\a.go`: "x"}.zipped(t)},
	} {
		s := files.read(t)
		require.Len(t, s.Files, 1, name)
		assert.Equal(t, answer, s.Files[0].Text, name)
	}
}

func TestNothingLeadsOutside(t *testing.T) {
	s := tree{"a.zip": tree{"../../up.go": answer, "link.go": "../secret.go"}.zipped(t)}.read(t)
	assert.Equal(t, []source.File{{Name: "up.go", Text: answer}}, s.Files)

	outside, dir := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "secret.go"), []byte(answer), 0o600))
	if err := os.Symlink(outside, filepath.Join(dir, "folder")); err != nil {
		t.Skip("this user cannot make links:", err)
	}
	require.NoError(t, os.Symlink(filepath.Join(outside, "secret.go"), filepath.Join(dir, "a.go")))
	s, err := source.Read(dir)
	require.NoError(t, err)
	assert.Empty(t, s.Files)
	assert.Contains(t, s.Notes, "Links are not followed: a.go, folder.")
}

func TestLimits(t *testing.T) {
	many := tree{}
	for i := range 201 {
		many[fmt.Sprint(i, ".go")] = ""
	}
	nested := tree{"a.go": answer}
	for range 4 {
		nested = tree{"a.zip": nested.zipped(t)}
	}
	for want, files := range map[string]tree{
		"more than 1 MiB of Go source": {"a.zip": tree{"a.go": strings.Repeat(" ", 20<<20)}.zipped(t)},
		"more than 200 Go files":       many,
		"nested more than 3 deep":      nested,
		"not a zip":                    {"a.zip": "text"},
	} {
		s := files.read(t)
		assert.Contains(t, string(s.Refused), want)
		assert.Empty(t, s.Files)
	}
}

func TestNoGoIsSaidPlainly(t *testing.T) {
	assert.Contains(t, tree{}.read(t).Notes[0], "empty")
	assert.Contains(t, tree{"lab.R": "x <- 1"}.read(t).Notes[0], "R here but no Go")
}
