package class

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"mcgrade/grader/class/lms"
	"mcgrade/grader/internal/disk"
)

// An enrolment ties a folder of reports to a student, for good.
type enrolment struct {
	Folder string `json:"folder"`
	// The rest of the student is as the last download that had them.
	System  string   `json:"system,omitempty"`
	Label   string   `json:"label,omitempty"`
	Name    string   `json:"name,omitempty"`
	Key     string   `json:"key,omitempty"`
	Handles []string `json:"handles,omitempty"`
	Doubted bool     `json:"doubted,omitempty"`
	// Withdrawn is the name of their folder among the withdrawn, if they are.
	Withdrawn string `json:"withdrawn,omitempty"`

	member *Member // nil if they are not in this download
}

// isDamaged guards against a record whose names would lead out of the folder.
func (e *enrolment) isDamaged() bool {
	plain := func(name string) bool { return filepath.IsLocal(name) && name != "." && filepath.Base(name) == name }
	return e == nil || !plain(e.Folder) || e.Withdrawn != "" && !plain(e.Withdrawn)
}

var (
	unsafeInName = regexp.MustCompile(`[\p{C}<>:"/\\|?*]|^[ ._]|[ .]$`)
	// takenNames are Windows' devices, and what else sits beside the students' folders.
	takenNames = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d|)(\..*)?$|^(marks|manual|gradebook|index|mcgrade)\.\w+$`)
	numbered   = regexp.MustCompile(`~\d+$`)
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

func (r *run) known() lms.Known {
	known := lms.Known{Settled: map[string]bool{}, Used: map[string]bool{}}
	if r.gradebook != nil {
		known.Enrolled = r.gradebook.Enrolled()
	}
	for _, e := range r.folder.Students {
		known.Settled[e.Label] = !e.Doubted
		known.Used[e.Label] = true
		known.Used[e.Folder] = true
	}
	return known
}

// enrol gives each student of the download the folder that they had, or a new one.
func (r *run) enrol() error {
	for _, s := range r.download.Students {
		r.everyone = append(r.everyone, &Member{Name: s.Name, Late: s.Late, student: s})
	}
	system := r.download.System
	// From the surest sign of being the same student to the least.
	r.match(func(e *enrolment, s *lms.Student) bool {
		return e.System == system.Name && slices.ContainsFunc(s.Handles, func(h string) bool { return slices.Contains(e.Handles, h) })
	})
	r.match(func(e *enrolment, s *lms.Student) bool {
		return e.System == system.Name && e.Key == s.Key && s.Key != "" && e.Doubted == (s.Doubt != "") && system.Renamed(e.Name, s.Name)
	})
	r.match(func(e *enrolment, s *lms.Student) bool { return e.System != system.Name && e.Folder == s.Label })
	r.match(func(e *enrolment, s *lms.Student) bool {
		return e.System == "" && numbered.ReplaceAllString(e.Folder, "") == FolderName(s.Label)
	})
	if err := r.checkDownload(); err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, e := range r.folder.Students {
		taken[strings.ToLower(e.Folder)] = true
	}
	for _, m := range r.everyone {
		if m.ID != "" {
			continue
		}
		base := FolderName(m.student.Label)
		m.ID = base
		for n := 2; taken[strings.ToLower(m.ID)]; n++ {
			m.ID = fmt.Sprintf("%s~%d", base, n)
		}
		taken[strings.ToLower(m.ID)] = true
		r.folder.Students = append(r.folder.Students, &enrolment{Folder: m.ID, member: m})
	}
	r.updateRoll()
	return nil
}

func (r *run) match(same func(*enrolment, *lms.Student) bool) {
	for _, m := range r.everyone {
		for _, e := range r.folder.Students {
			if m.ID == "" && e.member == nil && same(e, m.student) {
				m.ID = e.Folder
				e.member = m
			}
		}
	}
}

// checkDownload refuses one that would withdraw most of the class.
func (r *run) checkDownload() error {
	leaving, staying := 0, 0
	for _, e := range r.folder.Students {
		if e.member != nil {
			staying++
		} else if e.Withdrawn == "" {
			leaving++
		}
	}
	if leaving > staying && !r.Withdraw {
		return fmt.Errorf("%d of the students marked in %s are not in %s, and %d are, so it may be the wrong download\n  hint: give the right one, or --out another folder; if they have really left, give --withdraw",
			leaving, r.Out, r.Download, staying)
	}
	return nil
}

// updateRoll notes how the download names everyone, and who might be taken for another.
func (r *run) updateRoll() {
	alike := map[string][]string{}
	for _, e := range r.folder.Students {
		base := strings.ToLower(numbered.ReplaceAllString(e.Folder, ""))
		alike[base] = append(alike[base], e.Folder)
	}
	for _, e := range r.folder.Students {
		m := e.member
		if m == nil {
			continue
		}
		s := m.student
		if e.Label != "" && e.Label != s.Label {
			r.notice("The download now has %s as %s; their folder and manual marks keep the old name.", e.Folder, s.Label)
		}
		*e = enrolment{
			Folder: e.Folder, System: r.download.System.Name, Label: s.Label, Name: s.Name, Key: s.Key,
			Handles: s.Handles, Doubted: s.Doubt != "", Withdrawn: e.Withdrawn, member: m,
		}
		if s.Doubt != "" {
			m.Attention = append(m.Attention, s.Doubt)
		}
		if names := alike[strings.ToLower(numbered.ReplaceAllString(e.Folder, ""))]; len(names) > 1 {
			m.Attention = append(m.Attention, strings.Join(names, " and ")+" have nearly the same name, and are marked as different students.")
		}
	}
}

// moveFolders sets aside those of students who have left the download, and
// brings back those of any who return. Nothing in them is lost.
func (r *run) moveFolders() error {
	f := r.folder
	for _, e := range f.Students {
		var err error
		switch {
		case e.member == nil && e.Withdrawn == "":
			e.Withdrawn = filepath.Base(disk.FreeName(f.path(WithdrawnFolder + "/" + e.Folder)))
			r.out.Withdrawn = append(r.out.Withdrawn, e.Folder)
			// The record goes first, so that a killed run's move is finished by the next.
			err = errors.Join(f.save(), move(f.path(e.Folder), f.path(WithdrawnFolder+"/"+e.Withdrawn)))
		case e.member == nil:
			err = move(f.path(e.Folder), f.path(WithdrawnFolder+"/"+e.Withdrawn))
		case e.Withdrawn != "":
			err = move(f.path(WithdrawnFolder+"/"+e.Withdrawn), f.path(e.Folder))
			e.Withdrawn = ""
			r.notice("%s is in the download again, and has their folder back.", e.Folder)
		}
		if err != nil {
			return err
		}
	}
	return f.save()
}

// move renames a folder, if it is there. If the new name is taken, it moves
// the files whose names are free in that folder, and leaves the others.
func move(from, to string) error {
	entries, err := os.ReadDir(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if !disk.Exists(to) {
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), robustio.Rename(from, to))
	}
	for _, entry := range entries {
		if target := filepath.Join(to, entry.Name()); !disk.Exists(target) {
			err = errors.Join(err, robustio.Rename(filepath.Join(from, entry.Name()), target))
		}
	}
	_ = os.Remove(from) // only if it is now empty
	return err
}
