package class

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"mcgrade/grader/disk"
	"mcgrade/grader/report"
	"mcgrade/grader/sheet"
	"mcgrade/grader/spec"
)

// blankHeader starts with a byte-order mark, which makes Excel read accented
// names as UTF-8 and save them so.
const blankHeader = "\ufeffstudent,question,out_of,mark,comment\n"

// offerManual writes the blank sheet, unless there is one that anybody has touched.
func (r *run) offerManual() error {
	questions := slices.DeleteFunc(r.marker.Course.Specs.Questions(), func(q *spec.Question) bool { return q.Kind != spec.Manual })
	var rows [][]string
	for _, s := range r.download.Students {
		for _, q := range questions {
			rows = append(rows, []string{sheet.Text(s.ID), q.ID, report.Number(q.Marks), "", ""})
		}
	}
	body, err := sheet.Write(rows)
	if err != nil {
		return err
	}
	// The lecturer may have been typing while we marked, so look again now.
	blank := blankHeader + string(body)
	if old, err := os.ReadFile(r.manual.path); !errors.Is(err, fs.ErrNotExist) && (string(old) == blank || !untouched(string(old), questions)) {
		return err
	}
	return disk.Write(r.manual.path, []byte(blank))
}

// untouched reports whether a sheet is still just as some run wrote it.
func untouched(text string, questions []*spec.Question) bool {
	rows, ok := strings.CutPrefix(text, blankHeader)
	for row := range strings.Lines(rows) {
		ok = ok && slices.ContainsFunc(questions, func(q *spec.Question) bool {
			return strings.HasSuffix(row, ","+q.ID+","+report.Number(q.Marks)+",,\n")
		})
	}
	return ok
}
