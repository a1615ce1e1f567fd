package class

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/mark"
	"mcgrade/grader/report"
	"mcgrade/grader/report/html"
	"mcgrade/grader/source"
)

// update brings a student's folder up to date, marking only if it must.
func (r *run) update(ctx context.Context, m *Member) (fresh bool, err error) {
	defer mark.Recover(&err)
	dir := r.folder.path(m.ID)
	submission, err := m.student.Submission()
	if err != nil {
		return true, err
	}
	old := readCache(dir)
	kept := cache{Report: old.Report}
	identity := r.marker.Identity(submission.Files)
	kept.Inputs = fmt.Sprintf("%s %q %d %q %q %s", identity, r.folder.Selection, r.folder.Seed, r.Command, m.ID, submission.Digest())
	fresh = kept.Inputs != old.Inputs
	if fresh {
		request := mark.Request{Student: m.ID, Submission: submission, Seed: r.folder.Seed, SecretSeed: true, Jobs: 1, Command: r.Command}
		kept.Report, err = r.marker.Mark(ctx, request)
		if err != nil {
			return true, err
		}
	}
	kept.History = r.history(m, old.History, kept.Report, submission)
	final := r.manual.apply(m.ID, kept.Report)
	kept.Manual = r.manual.summary(m.ID, final)
	m.Summary = final.Summary()
	m.confirmed = slices.ContainsFunc(final.Questions, func(q report.Question) bool { return q.AutomaticScore != nil })
	m.Attention = slices.Concat(m.Attention, doubts(kept.Report, final), outlived(kept.History, final))
	// A report on nothing would read as a mark of 0.
	m.hasReport = len(submission.Files) > 0 || m.Marked()

	kept.Written = digestReports(dir)
	current := !fresh && kept.Manual == old.Manual && kept.Written == old.Written
	if current && maps.Equal(kept.History.Last, old.History.Last) && maps.Equal(kept.History.Given, old.History.Given) {
		return false, nil
	}
	if !current {
		if err := r.writeReport(m, final); err != nil {
			return fresh, err
		}
		kept.Written = digestReports(dir)
	}
	return fresh, kept.write(dir)
}

// writeReport first renames any report that somebody has changed.
func (r *run) writeReport(m *Member, final *report.Report) error {
	if !m.hasReport {
		return r.removeReport(m)
	}
	if err := keepForeign(r.folder.path(m.ID)); err != nil {
		return err
	}
	return html.Save(r.folder.path(m.ID), final)
}

func keepForeign(dir string) error {
	for _, path := range html.Foreign(dir) {
		extension := filepath.Ext(path)
		if err := robustio.Rename(path, disk.FreeName(strings.TrimSuffix(path, extension)+"-edited"+extension)); err != nil {
			return fmt.Errorf("%w %s: %w", disk.ErrWrite, path, err)
		}
	}
	return nil
}

// removeReport keeps an old mark from being sent for work that now has none.
func (r *run) removeReport(m *Member) error {
	m.hasReport = false
	dir := r.folder.path(m.ID)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	if err := keepForeign(dir); err != nil {
		return err
	}
	for _, name := range []string{html.JSONFile, html.HTMLFile} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func digestReports(dir string) string {
	// A file that cannot be read changes the digest, and so is written again.
	data, _ := os.ReadFile(filepath.Join(dir, html.JSONFile))
	page, _ := os.ReadFile(filepath.Join(dir, html.HTMLFile))
	return digest(data) + digest(page)
}

// history carries forward what each manual mark was given for. A new one was
// given for the work that the last run marked, since that is what its giver saw.
func (r *run) history(m *Member, old history, automatic *report.Report, submission source.Submission) history {
	h := history{Selection: r.folder.Selection, Seed: r.folder.Seed, Last: map[string]basis{}, Given: map[string]basis{}}
	h.Enrolment = r.folder.Students[slices.IndexFunc(r.folder.Students, func(e *enrolment) bool { return e.member == m })]
	work := m.student.Digest()
	for _, f := range submission.Files {
		work = digest([]byte(work + f.Text))
	}
	for _, q := range automatic.Questions {
		h.Last[q.ID] = basis{Work: work, Automatic: q.Score}
		row, filled := r.manual.marks[manualKey{m.ID, q.ID}]
		if !filled || !row.given {
			continue
		}
		given, seen := old.Given[q.ID], old.Last[q.ID]
		switch {
		case given.Row == row.String():
		case seen.Work != "":
			given = seen
		case row.mark < q.Score:
			given = basis{} // it may be from before a resubmission that we know nothing of
		default:
			given = h.Last[q.ID]
		}
		given.Row = row.String()
		h.Given[q.ID] = given
	}
	return h
}

// outlived lists the manual marks that were given for something else.
func outlived(h history, final *report.Report) []string {
	const confirm = " Remove its row, or change its comment to keep it."
	var found, written []string
	for _, q := range final.Questions {
		given, isGiven := h.Given[q.ID]
		now := h.Last[q.ID]
		switch {
		case !isGiven || given.Work == now.Work && given.Automatic == now.Automatic:
		case q.Status == report.Manual:
			written = append(written, q.ID)
		case q.Score == now.Automatic:
		case given.Work == "":
			found = append(found, fmt.Sprintf("The override of %s for %s is under its automatic mark of %s.%s", report.Number(q.Score), q.ID, report.Number(now.Automatic), confirm))
		default:
			found = append(found, fmt.Sprintf("The override of %s for %s still counts, but the work or its marking has changed since, and now earns %s.%s",
				report.Number(q.Score), q.ID, report.Number(now.Automatic), confirm))
		}
	}
	if len(written) > 0 {
		found = append(found, "Other work has been handed in since "+strings.Join(written, ", ")+" had a manual mark. Change the mark or its comment once you have looked.")
	}
	return found
}

// doubts says what a person should know of a report, and how to settle it.
func doubts(automatic, final *report.Report) []string {
	var reasons, open []string
	for i, q := range automatic.Questions {
		if q.Doubt == "" || slices.Contains(reasons, q.Doubt) {
			continue
		}
		reasons = append(reasons, q.Doubt)
		if final.Questions[i].Doubt != "" {
			remedy := "No mark until the manual sheet has one for " + q.ID
			if slices.ContainsFunc(automatic.Questions[i+1:], func(other report.Question) bool { return other.Doubt == q.Doubt }) {
				remedy += " or another unmarked question; the rest then count 0"
			}
			open = append(open, q.Doubt+" "+remedy+".")
		}
	}
	for _, note := range automatic.Attention {
		if !slices.ContainsFunc(reasons, func(reason string) bool { return strings.Contains(reason, note) }) {
			open = append(open, note)
		}
	}
	return open
}
