package class

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/internal/sheet"
)

// reconstruct makes the record of a folder that has none, from the students'
// caches. Release 0.1.0 wrote none, and merged shards may have left it behind.
func reconstruct(dir string) record {
	r := record{Files: map[string][]string{}}
	var markings []history
	for _, parent := range []string{".", WithdrawnFolder} {
		entries, _ := os.ReadDir(filepath.Join(dir, parent))
		for _, entry := range entries {
			path := filepath.Join(dir, parent, entry.Name())
			if _, err := os.Stat(filepath.Join(path, cacheFile)); err != nil {
				continue
			}
			h := readHistory(path)
			if h.Selection != nil && (parent == "." || len(r.Students) == 0) {
				markings = append(markings, h)
			}
			r.recover(cmp.Or(h.Enrolment, &enrolment{Folder: entry.Name()}), parent, entry.Name())
		}
	}
	if len(markings) > 0 {
		// An interrupted run may have left a few marked another way.
		votes := func(h history) int {
			return len(slices.DeleteFunc(slices.Clone(markings), func(other history) bool {
				return other.Seed != h.Seed || !slices.Equal(other.Selection, h.Selection)
			}))
		}
		commonest := slices.MaxFunc(markings, func(a, b history) int { return votes(a) - votes(b) })
		r.Seed = commonest.Seed
		r.Selection = commonest.Selection
	}
	r.inherit(dir)
	return r
}

// recover adds a student who was found in a folder, unless a current one has been already.
func (r *record) recover(e *enrolment, parent, name string) {
	e.Withdrawn = ""
	if parent == WithdrawnFolder {
		e.Withdrawn = name
	}
	if !slices.ContainsFunc(r.Students, func(other *enrolment) bool { return other.Folder == e.Folder }) {
		r.Students = append(r.Students, e)
	}
}

var blankSheet = regexp.MustCompile(`^\x{feff}student,question,out_of,mark,comment\n(.+,[\w./-]+,[\d.]+,,\n)*$`)

// inherit finds the files that were most likely written with the reports.
func (r *record) inherit(dir string) {
	read := func(name string) []byte {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		return data
	}
	marks := bytes.TrimPrefix(read(MarksFile), []byte(sheet.ByteOrderMark))
	hasMarks := bytes.HasPrefix(marks, []byte(strings.Join(marksHeader, ",")))
	if hasMarks && len(r.Students) > 0 {
		r.Inherited = append(r.Inherited, MarksFile, gradebookFile(".csv"), gradebookFile(".xls"))
	}
	if bytes.Contains(read(PageFile), []byte("<title>Class marks</title>")) && len(r.Students) > 0 {
		r.Inherited = append(r.Inherited, PageFile)
	}
	if bytes.HasSuffix(read(FeedbackFile), []byte(feedbackSeal)) {
		r.Inherited = append(r.Inherited, FeedbackFile)
	}
	r.Inherited = slices.DeleteFunc(r.Inherited, func(name string) bool { return read(name) == nil })
	if blank := read(manualFile); blankSheet.Match(blank) {
		r.Files[manualFile] = []string{digest(blank)}
	}
}

// firstCache is what can be used of a cache from release 0.1.0.
type firstCache struct {
	Inputs string
	Report *struct {
		Seed        uint64
		Assignments []struct{ ID string }
		Questions   []struct{ ID, Assignment string }
	}
}

// history needs --only as it was typed, which says whether each assignment was marked whole.
func (c firstCache) history() history {
	h := history{Seed: c.Report.Seed}
	_, only, _ := strings.Cut(strings.ToLower(c.Inputs), " [")
	only, _, _ = strings.Cut(only, "]")
	for _, a := range c.Report.Assignments {
		if only == "" || slices.Contains(strings.Fields(only), strconv.Quote(strings.ToLower(a.ID))) {
			h.Selection = append(h.Selection, a.ID)
			continue
		}
		for _, q := range c.Report.Questions {
			if q.Assignment == a.ID {
				h.Selection = append(h.Selection, q.ID)
			}
		}
	}
	return h
}
