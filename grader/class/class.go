// Package class marks everyone in a download, and writes what the lecturer
// needs: reports, marks.csv, a class page, a sheet for manual marks, and a gradebook.
package class

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"mcgrade/grader/disk"
	"mcgrade/grader/lms"
	"mcgrade/grader/mark"
	"mcgrade/grader/page"
	"mcgrade/grader/source"
)

// maxEntries is the most files and folders that a download may hold.
const maxEntries = 1_000_000

// A Shard is part K of N, counting from 1. The zero value is the whole class.
type Shard struct{ K, N int }

// holds depends on the student alone, so a late arrival moves nobody else.
func (s Shard) holds(id string) bool {
	sum := sha256.Sum256([]byte(id))
	return s.N == 0 || binary.LittleEndian.Uint64(sum[:])%uint64(s.N) == uint64(s.K-1)
}

// A Job is a class to mark.
type Job struct {
	Download, Out     string
	Seed              uint64
	Shard             Shard
	Manual            string // the sheet of manual marks; by default manual.csv in Out
	Gradebook, Column string
	Command           string // how a student would call the grader
	// Progress is told when a student is done. Those already marked leave the total.
	Progress func(done, total int)
}

// An Outcome is what a run did.
type Outcome struct {
	System    lms.System
	Members   []page.Member
	Reused    int
	Faults    []error // one for each student whom the grader failed to mark
	Strays    []string
	Withdrawn []string // marked before, but no longer in the download
	Manual    string   // the sheet's path
	Gradebook *GradebookOutcome
}

type run struct {
	Job
	marker   *mark.Marker
	download *lms.Download
	manual   *manualMarks
}

// Mark marks the class, reusing what an earlier run in the same folder finished.
func Mark(ctx context.Context, marker *mark.Marker, job Job) (*Outcome, error) {
	r := &run{Job: job, marker: marker}
	entries, closeDownload, err := list(job.Download, job.Out)
	if err != nil {
		return nil, err
	}
	defer closeDownload()
	if r.download, err = lms.Sort(entries); err != nil {
		return nil, fmt.Errorf("%s: %w", job.Download, err)
	}
	// Everything that the lecturer may have got wrong is read before the long part.
	if r.manual, err = r.readManual(); err != nil {
		return nil, err
	}
	gradebook, err := r.openGradebook()
	if err != nil {
		return nil, err
	}
	unlock, err := lock(job.Out)
	if err != nil {
		return nil, err
	}
	defer unlock()

	out := &Outcome{System: r.download.System, Strays: r.download.Strays, Manual: r.manual.path}
	if out.Withdrawn, err = r.retire(); err != nil {
		return nil, err
	}
	if err := r.markEveryone(ctx, out); err != nil {
		return nil, err
	}
	if err := r.writeTotals(out); err != nil {
		return nil, err
	}
	if gradebook != nil {
		out.Gradebook, err = r.fill(gradebook, out.Members)
	}
	return out, err
}

// list opens a download, which is a folder or a zip. If out is inside it, that is left out.
func list(download, out string) (entries []source.Entry, closer func(), err error) {
	info, err := os.Stat(download)
	if err != nil {
		return nil, nil, err
	}
	if !info.IsDir() {
		archive, err := zip.OpenReader(download)
		if err != nil {
			return nil, nil, fmt.Errorf("%s is neither a folder nor a zip: %w", download, err)
		}
		return source.Zip(&archive.Reader), func() { _ = archive.Close() }, nil
	}
	if entries, err = source.Folder(download, maxEntries); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", download, err)
	}
	from, fromErr := filepath.Abs(download)
	to, toErr := filepath.Abs(out)
	inside, _ := filepath.Rel(from, to) // there is none across Windows drives
	if inside == "." {
		return nil, nil, errors.New("the reports cannot go in the folder that is being marked\n  hint: give --out another folder")
	}
	entries = slices.DeleteFunc(entries, func(e source.Entry) bool { return strings.HasPrefix(e.Path, filepath.ToSlash(inside)+"/") })
	return entries, func() {}, errors.Join(fromErr, toErr)
}

// lock keeps two runs out of one folder. The system lets go if the grader is killed.
func lock(out string) (unlock func(), err error) {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return nil, err
	}
	held := flock.New(filepath.Join(out, ".lock"))
	if ok, err := held.TryLock(); err != nil || !ok {
		return nil, errors.Join(err, fmt.Errorf("another grader is marking into %s\n  hint: wait for it, or give --out another folder", out))
	}
	return func() { _ = held.Unlock() }, nil
}

func (r *run) markEveryone(ctx context.Context, out *Outcome) error {
	students := slices.DeleteFunc(slices.Clone(r.download.Students), func(s lms.Student) bool { return !r.Shard.holds(s.ID) })
	out.Members = make([]page.Member, len(students))
	faults := make([]error, len(students))
	var done, reused atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.marker.Jobs)
	for i, s := range students {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			summary, fresh, err := r.settle(ctx, s)
			// A full disk would be every student's fault in turn.
			if errors.Is(err, disk.ErrWrite) || errors.Is(err, syscall.ENOSPC) || ctx.Err() != nil {
				return errors.Join(err, ctx.Err())
			}
			if err != nil {
				faults[i] = fmt.Errorf("%s: %w", s.ID, err)
			}
			out.Members[i] = page.Member{ID: s.ID, Name: s.Name, Late: s.Late, Summary: summary}
			if fresh || err != nil {
				done.Add(1)
			} else {
				reused.Add(1)
			}
			r.Progress(int(done.Load()), len(students)-int(reused.Load()))
			return nil
		})
	}
	err := group.Wait()
	out.Reused, out.Faults = int(reused.Load()), slices.DeleteFunc(faults, func(err error) bool { return err == nil })
	return err
}

func remove(paths ...string) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
