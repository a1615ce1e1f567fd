package class

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/report/html"
)

// selection is what is being marked, as a record has it.
func (r *run) selection() []string {
	var ids []string
	for _, a := range r.marker.Specs {
		for _, q := range a.Questions {
			ids = append(ids, q.ID)
		}
	}
	return r.gather(ids)
}

// gather puts an assignment's id in place of those of all its questions.
func (r *run) gather(ids []string) []string {
	ids = slices.Clone(ids)
	for _, a := range r.marker.Course.Specs {
		others := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return strings.HasPrefix(id, a.ID+"/") })
		if len(ids)-len(others) == len(a.Questions) {
			ids = slices.Concat(others, []string{a.ID})
		}
	}
	slices.Sort(ids)
	return ids
}

func (r *run) asked() []string {
	var asked []string
	for _, q := range r.marker.Specs.Questions() {
		words := []string{q.ID}
		for _, f := range q.Functions() {
			words = append(words, f.Name)
		}
		asked = append(asked, strings.Join(words, " "))
	}
	return asked
}

func (r *run) syllabus() syllabus {
	var s syllabus
	selected := r.marker.Specs.Questions()
	for _, q := range r.marker.Course.Specs.Questions() {
		if slices.Contains(selected, q) {
			s.Questions = append(s.Questions, Question{
				ID:      q.ID,
				Title:   q.Title,
				Text:    q.Text,
				Notes:   q.Notes,
				Marks:   q.Marks,
				Written: q.Written(),
			})
		} else {
			s.Unselected = append(s.Unselected, Question{ID: q.ID, Marks: q.Marks})
		}
	}
	for _, a := range r.marker.Course.Drafts {
		s.Drafts = append(s.Drafts, a.ID)
	}
	return s
}

func (r *run) coursePath() string {
	if r.Course == "" {
		return ""
	}
	return relative(r.Out, r.Course)
}

// checkMarking refuses to put one marking in the place of another.
func (r *run) checkMarking() error {
	f := r.folder
	if !f.holdsMarking() {
		return nil
	}
	had := r.gather(f.Selection)
	now := r.selection()
	kept := slices.DeleteFunc(slices.Clone(had), func(id string) bool { return slices.Contains(f.Unattempted, id) && !slices.Contains(now, id) })
	inCommon := slices.ContainsFunc(r.asked(), func(q string) bool { return slices.Contains(f.Asked, q) })
	same := "--only " + strings.Join(had, " --only ")
	if f.Course != r.coursePath() && f.Course != "" {
		same = "--course " + f.path(f.Course) + " " + same
	}
	elsewhere := disk.FreeName(filepath.Clean(r.Out) + "-" + strings.ReplaceAll(now[0], "/", "-"))
	if filepath.Base(r.Out) == "." {
		elsewhere = disk.FreeName("reports")
	}
	switch {
	case !slices.Equal(kept, now):
		return fmt.Errorf("%s holds the marking of %s, which marking %s would replace\n  hint: to go on with that one, give %s; to start another, give --out %s",
			r.Out, strings.Join(had, ", "), strings.Join(now, ", "), same, elsewhere)
	case f.Asked != nil && !inCommon && f.Course != r.coursePath():
		return fmt.Errorf("%s holds the marking of another course\n  hint: to go on with that one, give %s; to start another, give --out %s",
			r.Out, same, elsewhere)
	case r.Seed != nil && *r.Seed != f.Seed:
		return fmt.Errorf("%s was marked with another seed, which its %s has\n  hint: to go on with that marking, leave out --seed; to start another, give --out %s",
			r.Out, PageFile, elsewhere)
	}
	return nil
}

// checkFiles refuses to go on if somebody's file is where one of ours must go.
func (r *run) checkFiles() error {
	ours := []string{MarksFile, PageFile, FeedbackFile}
	if r.gradebook != nil {
		ours = append(ours, r.gradebookCopy())
	}
	for _, name := range ours {
		if err := r.folder.mayWrite(name); err != nil {
			return err
		}
		for _, given := range []string{r.manual.path, r.Gradebook} {
			if given != "" && relative(r.Out, given) == name {
				return fmt.Errorf("%s is where the grader writes a file of its own\n  hint: give yours another name, or keep it outside %s",
					given, r.Out)
			}
		}
	}
	for _, m := range r.everyone {
		dir := r.folder.path(m.ID)
		if way := relative(dir, r.Download); filepath.IsLocal(way) {
			return fmt.Errorf("the reports of %s would go in the download itself\n  hint: give --out another folder", m.ID)
		}
		if err := html.RefuseForeign(dir); err != nil && !disk.Exists(filepath.Join(dir, cacheFile)) {
			return err
		}
	}
	return nil
}

// claimFolder records the marking before any of it is done.
func (r *run) claimFolder() error {
	f := r.folder
	switch {
	case r.Seed != nil:
		f.Seed = *r.Seed
	case !f.holdsMarking():
		f.Seed = r.secretSeed()
	}
	f.System = r.download.System.Name
	f.Strays = r.download.Strays
	f.Totalled = ""
	f.Selection = r.selection()
	f.Course = r.coursePath()
	f.Asked = r.asked()
	f.Manual = relative(r.Out, r.manual.path)
	if f.Manual == manualFile {
		f.Manual = ""
	}
	return f.save()
}

// secretSeed comes from everyone's work and the model answers, so that no
// student can know it, and yet every shard arrives at it.
func (r *run) secretSeed() uint64 {
	h := sha256.New()
	_, _ = h.Write(r.marker.Course.Answers[:])
	for _, s := range r.download.Students {
		_, _ = fmt.Fprintln(h, s.Label, s.Digest())
	}
	return SeedFrom(h.Sum(nil))
}

// SeedFrom makes a seed of random bytes. It has 53 bits, which any reader of JSON keeps exactly.
func SeedFrom(random []byte) uint64 { return binary.LittleEndian.Uint64(random) >> 11 }
