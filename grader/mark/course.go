package mark

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"mcgrade"
	"mcgrade/grader/source"
	"mcgrade/grader/spec"
)

// RecordingFile stands in for the model answers in a course that students hold.
const RecordingFile = "reference/recorded.json"

// A Course is the specs together with the model answers, or a recording of them.
type Course struct {
	Specs spec.Specs
	// Drafts are the assignments that have problems, and that were not asked for.
	Drafts spec.Specs
	// Reference has no files if the course has only a recording.
	Reference source.Submission
	// Answers changes whenever the model answers or their recording do.
	Answers [sha256.Size]byte

	recording *Recording
}

// LoadCourse reads the course in dir, or the built-in one if dir is empty. If
// only names some of it, the rest need not be valid.
func LoadCourse(dir string, only ...string) (*Course, error) {
	var files fs.FS = mcgrade.Course
	if dir != "" {
		files = os.DirFS(dir)
	}
	c := &Course{}
	var err error
	if c.Specs, c.Drafts, err = spec.Load(files, filepath.ToSlash(dir), only...); err != nil {
		return nil, err
	}
	entries, err := source.Tree(files, "reference", math.MaxInt)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for i, e := range entries {
		// The lecturer's own links are followed.
		if e.Open == nil && !e.IsFolder() {
			entries[i].Open = func() (io.ReadCloser, error) { return files.Open("reference/" + e.Path) }
		}
	}
	if c.Reference, err = source.Collect(entries); err != nil {
		return nil, err
	}
	if c.Reference.Refused != "" {
		return nil, fmt.Errorf("cannot use the reference: %w", c.Reference.Refused)
	}
	if len(c.Reference.Files) > 0 {
		c.Answers = sha256.Sum256(fmt.Appendf(nil, "%#v", c.Reference.Files))
		return c, nil
	}
	data, err := fs.ReadFile(files, RecordingFile)
	if err != nil {
		return nil, fmt.Errorf("there are no model answers in %s\n  hint: put a .go file there that defines each question's function", filepath.Join(dir, "reference"))
	}
	if c.recording, err = readRecording(data); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, RecordingFile), err)
	}
	c.Answers = sha256.Sum256(data)
	return c, nil
}

// hash changes whenever anything that could change a mark in these assignments does.
func (c *Course) hash(specs ...*spec.Assignment) string {
	h := sha256.New()
	_, _ = h.Write(c.Answers[:])
	for _, a := range specs {
		_, _ = fmt.Fprintf(h, "%q %q %v", a.ID, a.Source, a.FalseFail)
	}
	return fmt.Sprintf("%.6x", h.Sum(nil))
}
