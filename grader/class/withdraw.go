package class

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"mcgrade/grader/internal/disk"
)

// moveFolders sets aside those of students who have left the download, and
// brings back those of any who return. Nothing in them is lost.
func (r *run) moveFolders() error {
	f := r.folder
	for _, e := range f.Students {
		var err error
		switch {
		case e.member == nil && e.Withdrawn == "":
			e.Withdrawn = filepath.Base(disk.FreeName(f.path(WithdrawnFolder + "/" + e.Folder)))
			r.out.Withdrawn = append(r.out.Withdrawn, e.Folder)
			// The record goes first, so that a killed run's move is finished by the next.
			err = errors.Join(f.save(), move(f.path(e.Folder), f.path(WithdrawnFolder+"/"+e.Withdrawn)))
		case e.member == nil:
			err = move(f.path(e.Folder), f.path(WithdrawnFolder+"/"+e.Withdrawn))
		case e.Withdrawn != "":
			err = move(f.path(WithdrawnFolder+"/"+e.Withdrawn), f.path(e.Folder))
			e.Withdrawn = ""
			r.notice("%s is in the download again, and has their folder back.", e.Folder)
		}
		if err != nil {
			return err
		}
	}
	return f.save()
}

// move renames a folder, if it is there. If the new name is taken, it moves
// the files whose names are free in that folder, and leaves the others.
func move(from, to string) error {
	entries, err := os.ReadDir(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if !disk.Exists(to) {
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), robustio.Rename(from, to))
	}
	for _, entry := range entries {
		if target := filepath.Join(to, entry.Name()); !disk.Exists(target) {
			err = errors.Join(err, robustio.Rename(filepath.Join(from, entry.Name()), target))
		}
	}
	_ = os.Remove(from) // only if it is now empty
	return err
}
