package class

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"mcgrade/grader/report/html"
)

// A ledger makes the reports and totals from the automatic marks and the manual
// sheet. It needs neither the course nor the download.
type ledger struct {
	folder *folder
	manual *manualMarks
	out    *Outcome
}

func (l *ledger) notice(format string, args ...any) {
	l.out.Notices = append(l.out.Notices, fmt.Sprintf(format, args...))
}

// total completes the outcome, and returns the class page.
func (l *ledger) total() (page []byte, err error) {
	l.out.System = l.folder.System
	l.out.Manual = l.manual.path
	l.out.Attention = l.attention()
	l.out.Marks, err = l.marksCSV()
	if err != nil {
		return nil, err
	}
	return html.Class(l.overview())
}

// writeShardTotals writes no manual sheet or feedback, as merging would put those over whole ones.
func (l *ledger) writeShardTotals() error {
	f := l.folder
	page, err := l.total()
	if err != nil {
		return err
	}
	if f.Whole {
		l.notice("%s and %s are still those of the whole class. Run this without --shard to bring them up to date.", MarksFile, PageFile)
		return nil
	}
	return errors.Join(f.write(MarksFile, l.out.Marks), f.write(PageFile, page))
}

// writeTotals replaces the last run's totals only now that it has new ones. The gradebook may be nil.
func (l *ledger) writeTotals(gradebookName string, gradebook []byte) error {
	f := l.folder
	page, pageErr := l.total()
	feedback, feedbackErr := l.feedback()
	if err := errors.Join(pageErr, feedbackErr); err != nil {
		return err
	}
	files := map[string][]byte{MarksFile: l.out.Marks, PageFile: page, FeedbackFile: feedback}
	if gradebook != nil {
		files[gradebookName] = gradebook
	}
	if err := l.removeStaleGradebooks(files); err != nil {
		return err
	}
	f.Whole = true
	l.out.Feedback = f.path(FeedbackFile)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := f.write(name, files[name]); err != nil {
			return err
		}
	}
	f.Totalled = l.manual.digest()
	return f.save()
}

// removeStaleGradebooks keeps a copy that we filled from being imported once its marks are out of date.
func (l *ledger) removeStaleGradebooks(fresh map[string][]byte) error {
	f := l.folder
	if slices.Contains(f.Files[MarksFile], digest(l.out.Marks)) {
		return nil
	}
	for _, name := range []string{gradebookFile(".csv"), gradebookFile(".xls")} {
		switch {
		case fresh[name] != nil:
		case slices.Contains(f.Inherited, name):
			l.notice("%s is from an earlier run, and its marks may be out of date.", f.path(name))
		case f.wrote(name):
			if err := os.Remove(f.path(name)); err != nil {
				return err
			}
			delete(f.Files, name)
			l.notice("%s was out of date, and is removed. Give grade class --gradebook for a new one.", f.path(name))
		}
	}
	return nil
}

// attention gives each member all their reasons for a look, and lists those with the class's own.
func (l *ledger) attention() []html.Concern {
	undone := map[string][]string{}
	for _, c := range l.folder.undone(l.manual) {
		undone[c.Student] = append(undone[c.Student], c.Question)
	}
	var list []html.Concern
	for _, m := range l.out.Members {
		m.Attention = slices.Concat(m.Concerns, m.Attention)
		if questions := undone[m.ID]; questions != nil {
			m.Attention = append(m.Attention, "The manual sheet no longer has what grade review saved for "+strings.Join(questions, ", ")+
				". Open grade review to put that back, or to let it go.")
		}
		for _, why := range m.Attention {
			list = append(list, html.Concern{Who: m.ID, Why: why})
		}
	}
	hasRows := map[string]bool{}
	for key := range l.manual.marks {
		hasRows[key.student] = true
	}
	for _, e := range l.folder.Students {
		if e.member == nil && hasRows[e.Folder] {
			list = append(list, html.Concern{Who: e.Folder, Why: "No longer in the download, so their manual marks are kept but not counted."})
		}
	}
	for _, name := range l.folder.Strays {
		why := "This belongs to nobody, and was not marked."
		if strings.HasPrefix(name, ".") {
			why = "This begins with a dot, and was not marked. Rename it if it is a student's."
		}
		list = append(list, html.Concern{Who: name, Why: why})
	}
	return list
}

func (l *ledger) overview() html.Overview {
	o := html.Overview{Attention: l.out.Attention, Seed: l.folder.Seed}
	for _, q := range l.folder.Questions {
		o.Questions = append(o.Questions, html.Question{ID: q.ID, Title: q.Title, Notes: q.Notes, Marks: q.Marks, Written: q.Written})
	}
	for _, m := range l.out.Members {
		o.Members = append(o.Members, html.Member{ID: m.ID, Name: m.Name, Late: m.Late, Summary: m.Summary, HasReport: m.hasReport})
	}
	return o
}
