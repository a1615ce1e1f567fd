package lms

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

var (
	unsafeInName = regexp.MustCompile(`[\p{C}<>:"/\\|?*]|^[ ._]|[ .]$`)
	// takenNames are Windows' devices, and what else sits beside the students' folders.
	takenNames = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d|)(\..*)?$|^(marks|manual|gradebook|index)\.\w+$`)
)

// FolderName makes a student's name fit to be a folder on any system.
func FolderName(name string) string {
	const longest = 120
	name = unsafeInName.ReplaceAllString(strings.ToValidUTF8(name[:min(len(name), longest)], ""), "-")
	if takenNames.MatchString(name) {
		return "-" + name
	}
	return name
}

// nameFolders sorts the students and makes their IDs safe and distinct.
func (d *Download) nameFolders() {
	slices.SortStableFunc(d.Students, func(a, b Student) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.ID), strings.ToLower(b.ID)), cmp.Compare(a.ID, b.ID))
	})
	taken := map[string]bool{}
	for i := range d.Students {
		s := &d.Students[i]
		base := FolderName(s.ID)
		s.ID = base
		for n := 2; taken[strings.ToLower(s.ID)]; n++ {
			s.ID = fmt.Sprintf("%s~%d", base, n)
		}
		taken[strings.ToLower(s.ID)] = true
	}
}

// Submission reads the student's last attempt.
func (d *Download) Submission(s Student) (source.Submission, error) {
	uploads := slices.Clone(s.uploads)
	slices.SortStableFunc(uploads, func(a, b upload) int { return cmp.Compare(b.attempt, a.attempt) })
	var entries []source.Entry
	for _, u := range uploads {
		switch {
		case d.System == Blackboard && u.attempt != uploads[0].attempt:
		case d.System == Canvas && slices.ContainsFunc(entries, func(later source.Entry) bool { return replaces(later, u.Entry) }):
		default:
			entries = append(entries, u.Entry)
		}
	}
	return source.Collect(entries)
}

var (
	resubmitted = regexp.MustCompile(`(-\d+)+(\.\w+)$`)
	function    = regexp.MustCompile(`(?m)^func ([A-Z]\w*)`)
)

// replaces reports whether a Canvas upload is a new version of an earlier one.
// Canvas renames a resubmitted a.go to a-1.go, but part-1.go and part-2.go may
// be two halves of one attempt: versions are told by having a function in common.
func replaces(later, earlier source.Entry) bool {
	if resubmitted.ReplaceAllString(later.Path, "$2") != resubmitted.ReplaceAllString(earlier.Path, "$2") {
		return false
	}
	old := functionsIn(earlier)
	return len(old) == 0 || slices.ContainsFunc(functionsIn(later), func(name string) bool { return slices.Contains(old, name) })
}

func functionsIn(e source.Entry) []string {
	// A file that cannot be read has none, and its error comes up if it is used.
	s, _ := source.Collect([]source.Entry{e})
	var names []string
	for _, f := range s.Files {
		for _, m := range function.FindAllStringSubmatch(f.Text, 200) {
			names = append(names, m[1])
		}
	}
	return names
}
