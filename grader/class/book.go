package class

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/report"
)

// A Book is a marked class as it stands on disk, for a person to add their marks to.
// It holds no lock, and is cheap enough to open for every page.
type Book struct {
	folder *folder
	manual *manualMarks
}

// A Student is one of a book's.
type Student struct {
	ID   string
	Late bool
	// Alias tells them apart, and not who they are.
	Alias string
	// Scores has the automatic marks that are in no doubt.
	Scores map[string]float64
	// InDoubt are the automatic questions that have no mark until a person gives one.
	InDoubt []string
	// Folder has their reports.
	Folder string
}

// Open reads the class that is marked in dir.
func Open(dir string) (*Book, error) {
	f := &folder{dir: dir}
	var err error
	f.record, err = readRecord(dir)
	switch {
	case err != nil:
		return nil, err
	case !f.holdsMarking():
		return nil, fmt.Errorf("there is no marked class in %s\n  hint: give the folder that grade class wrote, which is reports by default",
			dir)
	case f.Questions == nil || !f.Whole:
		return nil, fmt.Errorf("%s was marked by an earlier grader, or only in part\n  hint: run grade class on it once more, without --shard; every manual mark is kept",
			dir)
	}
	manual, err := f.readManual(f.manualPath())
	return &Book{f, manual}, err
}

// Questions are those that the class was marked on.
func (b *Book) Questions() []Question { return b.folder.Questions }

// Sheet is the path of the manual marks.
func (b *Book) Sheet() string { return b.manual.path }

// LatePenalty is the adjustment of those who are late and have none of their own, or "".
func (b *Book) LatePenalty() string { return b.folder.LatePenalty }

// Students are those who are in the class now.
func (b *Book) Students() []Student {
	var students []Student
	for _, e := range b.folder.current() {
		alias := digest(fmt.Append(nil, b.folder.Seed, " ", e.Folder))[:12]
		students = append(students, Student{
			ID:      e.Folder,
			Late:    e.Late,
			Alias:   alias,
			Scores:  e.Scores,
			InDoubt: e.InDoubt,
			Folder:  b.folder.path(e.Folder),
		})
	}
	return students
}

// Automatic is the student's report before any manual mark, or nil.
func (s Student) Automatic() *report.Report { return readCache(s.Folder).Marking.Report }

// Entry is what the sheet has for a question, or for [Adjustment].
func (b *Book) Entry(student, question string) Entry {
	return b.manual.marks[manualKey{student, question}].entry()
}

// Undone lists the entries that were saved in a review, and that the sheet has since gone back on.
func (b *Book) Undone() []Change { return b.folder.undone(b.manual) }

// IsTotalled reports whether the reports and totals have every manual mark.
func (b *Book) IsTotalled() bool { return b.folder.Totalled == b.manual.digest() }

// A Conflict is the error that somebody else has changed an entry.
type Conflict struct{ Now Entry }

func (*Conflict) Error() string { return "this was changed elsewhere in the meantime" }

// Enter saves an entry, unless the sheet no longer has the one that it is to replace.
// It returns the entry as it is stored.
func (b *Book) Enter(c Change) (Entry, error) {
	f := b.folder
	questions := slices.Concat(f.Questions, []Question{{ID: Adjustment}})
	i := slices.IndexFunc(questions, func(q Question) bool { return q.ID == c.Question })
	if i < 0 {
		return Entry{}, fmt.Errorf("there is no question %q", c.Question)
	}
	c.Now = Entry{strings.TrimSpace(c.Now.Mark), oneLine(c.Now.Comment)}
	if c.Now.Mark != "" {
		value, err := f.parseMark(c.Now.Mark, questions[i])
		if err != nil {
			return Entry{}, err
		}
		c.Now.Mark = value.text()
	}
	unlock, err := f.lockManual()
	if err != nil {
		return Entry{}, err
	}
	defer unlock()
	return c.Now, f.enter(c, questions[i])
}

func (f *folder) enter(c Change, q Question) error {
	editor, err := f.editManual()
	if err != nil {
		return err
	}
	manual, err := editor.readAll()
	if err != nil {
		return err
	}
	stored := manual.marks[manualKey{c.Student, c.Question}].entry()
	if stored != c.Was && stored != c.Now {
		return &Conflict{stored}
	}
	editor.set(c.Student, q, c.Now)
	data, err := editor.result()
	if err != nil {
		return err
	}
	if err := f.log(c); err != nil {
		return err
	}
	return editor.write(data)
}

// Refresh brings the reports and totals in dir up to date with its manual sheet. It marks nothing.
func Refresh(dir string) (*Outcome, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	defer f.close()
	if f.Totalled == "" {
		return nil, errors.New("the last grade class did not finish, so the totals wait until it is run again")
	}
	l := &ledger{folder: f, out: &Outcome{}}
	l.manual, err = f.readManual(f.manualPath())
	if err != nil {
		return nil, err
	}
	for _, e := range f.current() {
		m := &Member{ID: e.Folder, enrolment: e}
		e.member = m
		l.out.Members = append(l.out.Members, m)
		if e.Failed {
			continue
		}
		old := readCache(f.path(m.ID))
		if old.Marking.Report == nil {
			return nil, fmt.Errorf("the automatic marks of %s cannot be read\n  hint: run grade class again", m.ID)
		}
		if err := l.publish(m, old, old); err != nil {
			return nil, err
		}
	}
	return l.out, l.writeTotals("", nil)
}
