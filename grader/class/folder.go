package class

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/report"
)

// The files and folders beside the students' own, none of whose names starts with an underscore.
const (
	MarksFile       = "marks.csv"
	PageFile        = "index.html"
	FeedbackFile    = "feedback.zip"
	WithdrawnFolder = "_withdrawn"

	manualFile    = "manual.csv"
	recordFile    = "mcgrade.json"
	journalFile   = "review.log"
	earlierFolder = "_earlier"
	addedFolder   = "_added"
)

const recordVersion = 1

// A record says which marking a folder holds.
type record struct {
	Version int `json:"version"`
	// Selection has the id of each assignment that is marked whole, and of each other question.
	Selection []string `json:"selection"`
	Seed      uint64   `json:"seed"`
	// Course and Manual are paths from the folder, or "" for the default.
	Course string `json:"course,omitempty"`
	Manual string `json:"manual,omitempty"`
	// Asked has each question with its functions, which tells another course from a corrected one.
	Asked []string `json:"asked,omitempty"`
	// Unattempted assignments may be dropped from the selection.
	Unattempted []string `json:"unattempted,omitempty"`
	// Whole is set once the totals are those of the whole class, and not of a shard.
	Whole bool `json:"whole,omitempty"`
	// Files has the SHA-256 of each file of ours, and of the one that is about to replace it.
	Files map[string][]string `json:"files"`
	// Inherited files look like ours, but were here before there was a record.
	Inherited []string     `json:"inherited,omitempty"`
	Students  []*enrolment `json:"students"`

	// The rest lets the totals be made again with neither the course nor the download.
	syllabus
	System      string   `json:"system,omitempty"`
	Strays      []string `json:"strays,omitempty"`
	LatePenalty string   `json:"late_penalty,omitempty"`
	// Totalled is the digest of the manual marks that the totals are from. It is "" while a run is unfinished.
	Totalled string `json:"totalled,omitempty"`
}

// A syllabus is what a folder keeps of its course.
type syllabus struct {
	Questions []Question `json:"questions,omitempty"`
	// Unselected questions, and those of Drafts, may have rows in the manual sheet but do not count.
	Unselected []Question `json:"unselected,omitempty"`
	Drafts     []string   `json:"drafts,omitempty"`
}

// A Question is one that a class is marked on.
type Question struct {
	ID      string  `json:"id"`
	Title   string  `json:"title,omitempty"`
	Text    string  `json:"text,omitempty"`
	Notes   string  `json:"notes,omitempty"`
	Marks   float64 `json:"marks"`
	Written bool    `json:"written,omitempty"`
}

// assignments lists the ids of those that are marked, in order.
func (s syllabus) assignments() []string {
	var ids []string
	for _, q := range s.Questions {
		assignment, _, _ := strings.Cut(q.ID, "/")
		ids = append(ids, assignment)
	}
	return slices.Compact(ids)
}

// A folder is the output of one marking, locked against other graders.
type folder struct {
	record
	dir  string
	lock *flock.Flock
}

// ErrBusy means that another grader has the folder just now.
var ErrBusy = errors.New("another grader is marking")

func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	// The system lets go of the lock if the grader is killed.
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, ".lock"))}
	if ok, err := f.lock.TryLock(); err != nil || !ok {
		return nil, errors.Join(err, fmt.Errorf("%w into %s\n  hint: wait for it, or give --out another folder", ErrBusy, dir))
	}
	var err error
	f.record, err = readRecord(dir)
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) close() { _ = f.lock.Unlock() }

func (f *folder) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, filepath.FromSlash(name))
}

// holdsMarking reports whether any class has been marked here.
func (r record) holdsMarking() bool { return r.Selection != nil }

func readRecord(dir string) (record, error) {
	path := filepath.Join(dir, recordFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return reconstruct(dir), nil
	}
	if err != nil {
		return record{}, err
	}
	var r record
	err = json.Unmarshal(data, &r)
	switch {
	case r.Version > recordVersion:
		return record{}, fmt.Errorf("%s: this grader does not read format version %d\n  hint: get a newer grader", path, r.Version)
	case err != nil || r.Version < 1 || r.Files == nil || slices.ContainsFunc(r.Students, (*enrolment).isDamaged):
		return record{}, fmt.Errorf("%s is damaged, or is not the grader's\n  hint: move it away, and it will be made again from the students' folders",
			path)
	}
	return r, nil
}

func (f *folder) save() error {
	f.Version = recordVersion
	data, err := report.Marshal(f.record)
	if err != nil {
		return err
	}
	return disk.Write(f.path(recordFile), data)
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// wrote reports whether the file is there, and just as we left it.
func (f *folder) wrote(name string) bool {
	data, err := os.ReadFile(f.path(name))
	return err == nil && slices.Contains(f.Files[name], digest(data))
}

// mayWrite refuses a name that somebody's file has.
func (f *folder) mayWrite(name string) error {
	if disk.Exists(f.path(name)) && !f.wrote(name) && !slices.Contains(f.Inherited, name) {
		return disk.NotOurs(f.path(name))
	}
	return nil
}

// write replaces one of our files. Killed at any point, it leaves a whole file that the record owns.
func (f *folder) write(name string, data []byte) error {
	if err := f.mayWrite(name); err != nil {
		return err
	}
	old, readErr := os.ReadFile(f.path(name))
	if readErr == nil && bytes.Equal(old, data) && len(f.Files[name]) == 1 {
		return nil
	}
	if readErr == nil && slices.Contains(f.Inherited, name) && !bytes.Equal(old, data) {
		// It may have been edited, and we cannot tell.
		if err := disk.Write(disk.FreeName(f.path(earlierFolder+"/"+name)), old); err != nil {
			return err
		}
	}
	f.Inherited = slices.DeleteFunc(f.Inherited, func(other string) bool { return other == name })
	f.Files[name] = []string{digest(old), digest(data)}
	if err := f.save(); err != nil {
		return err
	}
	if err := disk.Write(f.path(name), data); err != nil {
		return err
	}
	f.Files[name] = []string{digest(data)}
	return f.save()
}

// SeedOf returns the seed of the class that is marked in dir, if one is.
func SeedOf(dir string) (seed uint64, isClass bool, err error) {
	if disk.Exists(filepath.Join(dir, cacheFile)) {
		return 0, false, fmt.Errorf("%s is a student's folder in a marked class\n  hint: give --out another folder", dir)
	}
	r, err := readRecord(dir)
	return r.Seed, r.holdsMarking(), err
}
