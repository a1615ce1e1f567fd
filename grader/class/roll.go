package class

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/class/lms"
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

	Late bool `json:"late,omitempty"`
	// FeedbackFolder is theirs in the feedback, where the system imports it.
	FeedbackFolder string `json:"feedback_folder,omitempty"`
	// Placed is set once a gradebook has told whether they were late.
	Placed bool `json:"placed,omitempty"`
	// Unlisted is set for a newcomer, until the manual sheet has their rows.
	Unlisted bool `json:"unlisted,omitempty"`
	// Concerns are the reasons to look at them that no manual mark changes.
	Concerns []string `json:"concerns,omitempty"`
	// Scores has the automatic marks that are in no doubt. Failed is set if the grader could give none.
	Scores map[string]float64 `json:"scores,omitempty"`
	Failed bool               `json:"failed,omitempty"`
	// InDoubt are the automatic questions that no manual mark has settled.
	InDoubt []string `json:"in_doubt,omitempty"`

	member *Member // nil if they are not in this download
}

// current are those who are not withdrawn, in the order of their names.
func (r record) current() []*enrolment {
	current := slices.DeleteFunc(slices.Clone(r.Students), func(e *enrolment) bool { return e.Withdrawn != "" })
	slices.SortFunc(current, (*enrolment).compare)
	return current
}

func (e *enrolment) compare(other *enrolment) int {
	return cmp.Or(
		cmp.Compare(strings.ToLower(e.Label), strings.ToLower(other.Label)),
		cmp.Compare(e.Label, other.Label),
		cmp.Compare(e.Folder, other.Folder),
	)
}

// isDamaged guards against a record whose names would lead out of the folder.
func (e *enrolment) isDamaged() bool {
	plain := func(name string) bool { return filepath.IsLocal(name) && name != "." && filepath.Base(name) == name }
	return e == nil || !plain(e.Folder) || e.Withdrawn != "" && !plain(e.Withdrawn)
}

var (
	unsafeInName = regexp.MustCompile(`[\p{C}<>:"/\\|?*]|^[ ._]|[ .]$`)
	deviceNames  = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d|)(\..*)?$`)
	// takenNames sit beside the students' folders.
	takenNames = regexp.MustCompile(`(?i)^(marks|manual|gradebook|index|mcgrade|feedback|review)\.\w+$`)
	numbered   = regexp.MustCompile(`~\d+$`)
)

// safeName is fit for a file on any system.
func safeName(name string) string {
	const longest = 120
	name = unsafeInName.ReplaceAllString(strings.ToValidUTF8(name[:min(len(name), longest)], ""), "-")
	if deviceNames.MatchString(name) {
		return "-" + name
	}
	return name
}

// FolderName makes a student's name fit to be a folder among the reports.
func FolderName(name string) string {
	name = safeName(name)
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
		r.everyone = append(r.everyone, &Member{student: s})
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
		r.folder.Students = append(r.folder.Students, &enrolment{Folder: m.ID, Unlisted: r.folder.Whole, member: m})
	}
	r.updateRoll()
	slices.SortFunc(r.everyone, func(a, b *Member) int { return a.compare(b.enrolment) })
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
	leaving := 0
	staying := 0
	for _, e := range r.folder.Students {
		if e.member != nil {
			staying++
		} else if e.Withdrawn == "" {
			leaving++
		}
	}
	if leaving > staying && !r.Withdraw {
		return fmt.Errorf("%d of the students marked in %s are not in %s, and %d are, so it may be the wrong download\n"+
			"  hint: give the right one, or --out another folder; to add a student, give theirs with --add; if they have really left, give --withdraw",
			leaving, r.Out, r.Download, staying)
	}
	return nil
}

// updateRoll notes how the download names everyone, and who might be taken for another.
func (r *run) updateRoll() {
	standings := r.download.Standings(r.gradebook)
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
		m.enrolment = e
		e.describe(s, r.download.System.Name)
		r.updateStanding(e, standings[s])
		if names := alike[strings.ToLower(numbered.ReplaceAllString(e.Folder, ""))]; len(names) > 1 {
			e.Concerns = append(e.Concerns, strings.Join(names, " and ")+" have nearly the same name, and are marked as different students.")
		}
	}
}

func (e *enrolment) describe(s *lms.Student, system string) {
	e.System = system
	e.Label = s.Label
	e.Name = s.Name
	e.Key = s.Key
	e.Handles = s.Handles
	e.Doubted = s.Doubt != ""
	e.Concerns = nil
	if e.Doubted {
		e.Concerns = []string{s.Doubt}
	}
}

// updateStanding keeps what an earlier run's gradebook told, if this run has none.
func (r *run) updateStanding(e *enrolment, standing lms.Standing) {
	if e.Placed && r.gradebook == nil {
		e.FeedbackFolder = cmp.Or(standing.FeedbackFolder, e.FeedbackFolder)
		return
	}
	e.Late = standing.Late
	e.FeedbackFolder = standing.FeedbackFolder
	e.Placed = r.gradebook != nil && r.gradebook.System.LateInGradebook
}
