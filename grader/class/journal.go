package class

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"slices"

	"mcgrade/grader/internal/disk"
)

// An Entry is a manual mark and its comment. Either may be empty.
type Entry struct {
	Mark    string `json:"mark"`
	Comment string `json:"comment"`
}

// A Change is a line of the journal, which has every entry that was saved in a review.
// A spreadsheet that had the sheet open all along can save an old copy over them.
type Change struct {
	Student  string `json:"student"`
	Question string `json:"question"`
	Was      Entry  `json:"was"`
	Now      Entry  `json:"now"`
}

func (f *folder) log(c Change) error {
	line, err := json.Marshal(c)
	if err != nil {
		return err
	}
	// The line end goes first, so that a line which a crash cut short spoils no other.
	return disk.Append(f.path(journalFile), append([]byte("\n"), line...))
}

// undone lists the entries that the sheet has gone back on, with Was as it now has them.
func (f *folder) undone(manual *manualMarks) []Change {
	data, _ := os.ReadFile(f.path(journalFile)) // there is none before the first review
	histories := map[manualKey][]Change{}
	for line := range bytes.Lines(data) {
		var c Change
		if json.Unmarshal(line, &c) == nil {
			key := manualKey{c.Student, c.Question}
			histories[key] = append(histories[key], c)
		}
	}
	var undone []Change
	for key, history := range histories {
		last := history[len(history)-1]
		last.Was = manual.marks[key].entry()
		if last.Was != last.Now && slices.ContainsFunc(history, func(c Change) bool { return c.Was == last.Was }) {
			undone = append(undone, last)
		}
	}
	slices.SortFunc(undone, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Question, b.Question), cmp.Compare(a.Student, b.Student))
	})
	return undone
}
