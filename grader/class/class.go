// Package class marks everyone in a download, and writes what the lecturer
// needs: reports, marks.csv, a class page, a sheet for manual marks, and a gradebook.
package class

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"

	"mcgrade/grader/class/copies"
	"mcgrade/grader/class/lms"
	"mcgrade/grader/internal/disk"
	"mcgrade/grader/lang"
	"mcgrade/grader/mark"
	"mcgrade/grader/report"
	"mcgrade/grader/report/html"
	"mcgrade/grader/source"
)

// A Shard is part K of N, counting from 1. The zero value is the whole class.
type Shard struct{ K, N int }

// holds depends on the student alone, so a late arrival moves nobody else.
func (s Shard) holds(id string) bool {
	sum := sha256.Sum256([]byte(id))
	return s.N == 0 || binary.LittleEndian.Uint64(sum[:])%uint64(s.N) == uint64(s.K-1)
}

// A Job is a class to mark.
type Job struct {
	Download, Out string
	Course        string  // the course's folder as the lecturer gave it, if any
	Seed          *uint64 // by default the folder's own, or one that no student can know
	Shard         Shard
	Manual        string // the sheet of manual marks; by default the folder's own
	Gradebook     string
	Column        string
	Drafts        bool   // count the work that the gradebook calls a draft
	Withdraw      bool   // go on although most of the class is not in the download
	Command       string // how a student would call the grader
	// LatePenalty is in marks or a percentage. By default it is the folder's own.
	LatePenalty string
	// Add is work that is not in the download, each as PATH or STUDENT=PATH.
	Add []string
	// Progress is told when a student is done. Those already marked leave the total.
	Progress func(done, total int)
}

// A Member is one student of the class.
type Member struct {
	// ID names their folder of reports, and is theirs for as long as the class's folder lasts.
	ID string
	*enrolment
	Summary   *report.Summary // nil if the grader failed on their work
	Attention []string        // why a person should look, beside the enrolment's Concerns

	student   *lms.Student
	redone    []string // the questions that were marked again, if they had been marked before
	work      copies.Work
	hasReport bool
	confirmed bool // a person has given one of their automatic marks
}

// Marked reports whether the member has an automatic score.
func (m *Member) Marked() bool { return m.Summary != nil && !m.Summary.InDoubt() }

// An Outcome is what a run did.
type Outcome struct {
	System  string
	Members []*Member
	Reused  int
	// Redone counts, for each question, the students who were marked on it again.
	Redone    []Redone
	Moved     []string // whose automatic marks are not as they were, and by how much
	Withdrawn []string // marked before, but no longer in the download
	Notices   []string // what else was done, or left undone
	Attention []html.Concern
	Manual    string // the sheet's path
	Feedback  string // the zip's, unless this is a shard
	Marks     []byte // as in marks.csv
	Gradebook *GradebookOutcome
	// Faults are what could not be done, although all else was.
	Faults []error
}

type run struct {
	Job
	ledger
	marker    *mark.Marker
	download  *lms.Download
	gradebook *lms.Gradebook
	everyone  []*Member // in any shard
	additions []addition
}

// Mark marks the class, reusing what an earlier run in the same folder finished.
func Mark(ctx context.Context, marker *mark.Marker, job Job) (*Outcome, error) {
	r := &run{Job: job, marker: marker, ledger: ledger{out: &Outcome{}}}
	entries, closeDownload, err := list(job.Download, job.Out)
	if err != nil {
		return nil, err
	}
	defer closeDownload()
	if err := r.openGradebook(); err != nil {
		return nil, err
	}
	r.folder, err = openFolder(job.Out)
	if err != nil {
		return nil, err
	}
	defer r.folder.close()
	r.download, err = lms.Sort(entries, r.known())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", job.Download, err)
	}
	r.folder.syllabus = r.syllabus()
	// All that the lecturer may have got wrong is found before anything is changed.
	checks := []func() error{r.checkMarking, r.addWork, r.checkGradebook, r.enrol, r.checkPenalty, r.readManual, r.checkFiles}
	changes := []func() error{r.claimFolder, r.keepAdditions, r.moveFolders, func() error { return r.markEveryone(ctx) }, r.finish}
	for _, step := range slices.Concat(checks, changes) {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r.out, nil
}

func reasonFor(fault error) string {
	if missing, isMissing := errors.AsType[*lang.Unavailable](fault); isMissing {
		return missing.Why
	}
	return "the grader failed on this submission"
}

// isTheMachines reports whether a fault would take every student's mark away in turn.
func (r *run) isTheMachines(ctx context.Context, fault error) bool {
	return errors.Is(fault, disk.ErrWrite) || errors.Is(fault, syscall.ENOSPC) || r.marker.SelfTest(ctx) != nil
}

func (r *run) markEveryone(ctx context.Context) error {
	members := slices.DeleteFunc(slices.Clone(r.everyone), func(m *Member) bool { return !r.Shard.holds(m.ID) })
	faults := make([]error, len(members))
	var done, reused atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.marker.Jobs)
	for i, m := range members {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			m.Failed = false
			fresh, err := r.update(ctx, m)
			if err != nil && r.isTheMachines(ctx, err) {
				return errors.Join(err, ctx.Err())
			}
			if err != nil {
				faults[i] = fmt.Errorf("%s has no mark, rather than 0: %w", m.ID, err)
				m.Concerns = append(m.Concerns, "No mark, as "+reasonFor(err)+".")
				m.Failed = true
				m.Scores = nil
				err = r.removeReport(m)
				fresh = true
			}
			if fresh {
				done.Add(1)
			} else {
				reused.Add(1)
			}
			r.Progress(int(done.Load()), len(members)-int(reused.Load()))
			return err
		})
	}
	err := group.Wait()
	r.out.Members = members
	r.out.Reused = int(reused.Load())
	r.out.Faults = slices.DeleteFunc(faults, func(err error) bool { return err == nil })
	return err
}

// finish writes all that is about the class as a whole.
func (r *run) finish() error {
	filled, err := r.fillGradebook()
	if err != nil {
		return err
	}
	r.countRedone()
	r.out.Moved = r.moved()
	if r.Shard.N > 0 {
		return r.writeShardTotals()
	}
	r.findCopies()
	r.cautionOnFeedback()
	if err := r.offerManual(); err != nil {
		return err
	}
	return r.writeTotals(r.gradebookCopy(), filled)
}

func (r *run) findCopies() {
	var works []copies.Work
	for _, m := range r.out.Members {
		works = append(works, m.work)
	}
	for _, group := range copies.Find(works) {
		var names []string
		for _, i := range group {
			names = append(names, r.out.Members[i].ID)
		}
		for k, i := range group {
			m := r.out.Members[i]
			others := source.Some(slices.Delete(slices.Clone(names), k, k+1))
			m.Concerns = append(m.Concerns, "The code is the same as that of "+others+", but for names, comments, order and layout. No mark is changed.")
		}
	}
}
