package class

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/source"
)

// An addition is a student's work that is not in the download. The folder keeps
// a copy in _added/<student>/work, so that every later run has it too.
type addition struct {
	student string
	entries []source.Entry
	isNew   bool
}

func (f *folder) additionPath(student string) string {
	return f.path(addedFolder + "/" + student + "/work")
}

func readAddition(given string) (addition, error) {
	student, path, isNamed := strings.Cut(given, "=")
	if !isNamed || disk.Exists(given) {
		path = given
		absolute, _ := filepath.Abs(path)
		student = filepath.Base(absolute)
	}
	info, err := os.Stat(path)
	if err != nil {
		return addition{}, fmt.Errorf("--add: %w\n  hint: give a student's folder or file, as PATH or STUDENT=PATH", err)
	}
	a := addition{isNew: true}
	if info.IsDir() {
		a.entries, err = source.Folder(path, maxEntries)
	} else {
		a.entries = []source.Entry{source.Single(path)}
		if path == given {
			student, _ = source.Stem(student)
		}
	}
	a.entries = slices.DeleteFunc(a.entries, func(e source.Entry) bool { return e.Open == nil })
	if err == nil && len(a.entries) == 0 {
		err = fmt.Errorf("--add: there are no files in %s", path)
	}
	a.student = FolderName(source.Tidy(student))
	return a, err
}

// addWork puts into the download what has been added, now or before.
func (r *run) addWork() error {
	kept, _ := os.ReadDir(r.folder.path(addedFolder)) // most folders have none
	for _, given := range r.Add {
		a, err := readAddition(given)
		if err != nil {
			return err
		}
		if e := r.enrolled(a.student); e != nil {
			a.student = e.Folder
		}
		if slices.ContainsFunc(r.additions, func(b addition) bool { return strings.EqualFold(a.student, b.student) }) {
			return fmt.Errorf("--add is given twice for %s\n  hint: put all of their files in one folder, and add that", a.student)
		}
		r.additions = append(r.additions, a)
	}
	for _, dir := range kept {
		entries, _ := source.Folder(r.folder.additionPath(dir.Name()), maxEntries)
		entries = slices.DeleteFunc(entries, source.Entry.IsFolder)
		i := slices.IndexFunc(r.additions, func(a addition) bool { return a.student == dir.Name() })
		if i >= 0 {
			r.additions[i].isNew = digestOf(entries) != digestOf(r.additions[i].entries)
		} else if len(entries) > 0 {
			r.additions = append(r.additions, addition{student: dir.Name(), entries: entries})
		}
	}
	for _, a := range r.additions {
		label := a.student
		if e := r.enrolled(a.student); e != nil && e.Label != "" {
			label = e.Label
		}
		r.download.Add(label, a.entries)
	}
	return nil
}

// enrolled finds a student by their folder, in any letter case.
func (r *run) enrolled(name string) *enrolment {
	i := slices.IndexFunc(r.folder.Students, func(e *enrolment) bool { return strings.EqualFold(e.Folder, name) })
	if i < 0 {
		return nil
	}
	return r.folder.Students[i]
}

func (r *run) keepAdditions() error {
	for _, a := range r.additions {
		if !a.isNew {
			continue
		}
		dir := r.folder.additionPath(a.student)
		err := replaceFolder(dir, func(draft string) error {
			for _, e := range a.entries {
				if err := copyFile(filepath.Join(draft, e.Path), e, math.MaxInt64); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		r.notice("The work added for %s is kept in %s, and later runs mark it too.", a.student, dir)
	}
	return nil
}
