// Package lms speaks the formats of Canvas, Moodle and Blackboard: the download
// of a class's work, and the gradebook that the marks go back into.
package lms

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// A System is where a download or a gradebook comes from.
type System string

// The systems. Folders is a class laid out by hand, with a folder or zip for each student.
const (
	Folders    System = "folders"
	Canvas     System = "Canvas"
	Moodle     System = "Moodle"
	Blackboard System = "Blackboard"
)

// A Student is one person's work in a download.
type Student struct {
	// ID names the student's folder of reports. It is unique in any letter case.
	ID   string
	Name string
	// Key is what the system's gradebook knows the student by.
	Key  string
	Late bool

	uploads []upload
}

// An upload is one file of a download, and whose it is.
type upload struct {
	source.Entry // with the path that the student gave it
	id, name     string
	key          string
	late         bool
	attempt      string // later attempts sort after earlier ones
}

// A Download is a class's work, sorted by student.
type Download struct {
	System   System
	Students []Student
	Strays   []string // files that belong to nobody
}

var (
	canvasName = regexp.MustCompile(`^(?:([^_/]*)_(LATE_)?(\d+)_(\d+)|(LATE_)?anon_([[:alnum:]]+)_(\d+))_([^/]+)$`)
	moodleName = regexp.MustCompile(`^([^/]+?)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_?/|_)(.*)$`)
)

// Sort works out which system a download is from, and whose each file is.
func Sort(entries []source.Entry) (*Download, error) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e source.Entry) bool { return source.Clutter(e.Path) })
	entries = unwrap(entries)
	d := &Download{System: systemOf(entries)}
	read := map[System]func(source.Entry) (upload, bool){Folders: fromFolders, Canvas: fromCanvas, Moodle: fromMoodle}[d.System]
	if d.System == Blackboard {
		read = blackboardReader(entries)
	}
	index := map[string]int{}
	for _, e := range entries {
		u, ok := read(e)
		if !ok {
			if !strings.HasSuffix(e.Path, "/") {
				d.Strays = append(d.Strays, e.Path)
			}
			continue
		}
		who := u.key
		if d.System == Folders {
			who, _, _ = strings.Cut(e.Path, "/") // alice/ and alice.zip may be two people
		}
		if _, known := index[who]; !known {
			index[who] = len(d.Students)
			d.Students = append(d.Students, Student{ID: u.id, Name: u.name, Key: u.key})
		}
		s := &d.Students[index[who]]
		s.Late, s.uploads = s.Late || u.late, append(s.uploads, u)
	}
	if len(d.Students) == 0 {
		return nil, errors.New("there are no submissions here\n  hint: give a folder that holds a folder or zip for each student, or a Canvas, Moodle or Blackboard download")
	}
	d.nameFolders()
	return d, nil
}

// unwrap steps into the one folder that a zip tool may have put everything in.
// A class of one also has one folder, but with that student's files at its top.
func unwrap(entries []source.Entry) []source.Entry {
	if len(entries) == 0 || systemOf(entries) != Folders {
		return entries
	}
	top, _, _ := strings.Cut(entries[0].Path, "/")
	var inner []source.Entry
	for _, e := range entries {
		rest, inside := strings.CutPrefix(e.Path, top+"/")
		if !inside {
			return entries
		}
		if e.Path = rest; rest != "" {
			inner = append(inner, e)
		}
	}
	ownFile := func(e source.Entry) bool { return e.Is(".go") && !strings.Contains(e.Path, "/") }
	if inner = unwrap(inner); systemOf(inner) == Folders && (slices.ContainsFunc(inner, ownFile) || countOwners(inner) < 2) {
		return entries
	}
	return inner
}

func countOwners(entries []source.Entry) int {
	owners := map[string]bool{}
	for _, e := range entries {
		if u, ok := fromFolders(e); ok {
			owners[u.id] = true
		}
	}
	return len(owners)
}

// systemOf goes by the majority, so that one oddly named file misleads nobody.
func systemOf(entries []source.Entry) System {
	votes, counted := map[System]int{}, map[string]bool{}
	for _, e := range entries {
		top, _, _ := strings.Cut(e.Path, "/")
		_, plain := fromFolders(e)
		switch {
		case counted[top]:
		case blackboardName.MatchString(e.Path):
			votes[Blackboard]++
		case moodleName.MatchString(e.Path):
			votes[Moodle]++
		case canvasName.MatchString(e.Path):
			votes[Canvas]++
		case plain:
			votes[Folders]++
		}
		counted[top] = true
	}
	best := slices.MaxFunc([]System{Blackboard, Moodle, Canvas, Folders}, func(a, b System) int { return votes[a] - votes[b] })
	if votes[best] == 0 {
		return Folders
	}
	return best
}

func fromFolders(e source.Entry) (upload, bool) {
	owner, rest, inFolder := strings.Cut(e.Path, "/")
	if inFolder {
		e.Path = cmp.Or(rest, "/")
	} else if owner = strings.TrimSuffix(owner, path.Ext(owner)); e.Open == nil || !e.Is(".zip") && !e.Is(".go") {
		return upload{}, false
	}
	return upload{Entry: e, id: owner, name: owner, key: owner}, true
}

func fromCanvas(e source.Entry) (upload, bool) {
	m := canvasName.FindStringSubmatch(e.Path)
	if m == nil {
		return upload{}, false
	}
	name, key := cmp.Or(m[1], "anon"), m[3]+m[6]
	e.Path = m[8]
	return upload{Entry: e, id: name + "_" + key, name: name, key: key, late: m[2]+m[5] != "", attempt: fmt.Sprintf("%020s", m[4]+m[7])}, true
}

func fromMoodle(e source.Entry) (upload, bool) {
	m := moodleName.FindStringSubmatch(e.Path)
	if m == nil {
		return upload{}, false
	}
	e.Path = cmp.Or(m[3], "/")
	return upload{Entry: e, id: m[1] + "_" + m[2], name: m[1], key: m[2]}, true
}
