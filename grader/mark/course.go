package mark

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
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
	// Reference has no files if the course has only a recording.
	Reference source.Submission
	// Hash changes whenever anything that could change a mark does.
	Hash string

	recording *Recording
}

// LoadCourse reads the course in dir, or the built-in one if dir is empty.
func LoadCourse(dir string) (*Course, error) {
	var files fs.FS = mcgrade.Course
	if dir != "" {
		files = os.DirFS(dir)
	}
	specs, err := spec.Load(files, filepath.ToSlash(dir))
	if err != nil {
		return nil, err
	}
	c, hash := &Course{Specs: specs}, sha256.New()
	for _, a := range specs {
		_, _ = fmt.Fprintf(hash, "%q %q", a.ID, a.Source)
	}
	entries, err := source.Embedded(files, "reference")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if c.Reference, err = source.Collect(entries); err != nil {
		return nil, err
	}
	if c.Reference.Refused != "" {
		return nil, fmt.Errorf("cannot use the reference: %w", c.Reference.Refused)
	}
	_, _ = fmt.Fprintf(hash, "%q", c.Reference.Files)
	if len(c.Reference.Files) == 0 {
		data, err := fs.ReadFile(files, RecordingFile)
		if err != nil {
			return nil, fmt.Errorf("there are no model answers in %s\n  hint: put a .go file there that defines each question's function", filepath.Join(dir, "reference"))
		}
		if c.recording, err = readRecording(data); err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(dir, RecordingFile), err)
		}
		_, _ = hash.Write(data)
	}
	c.Hash = fmt.Sprintf("%.6x", hash.Sum(nil))
	return c, nil
}
