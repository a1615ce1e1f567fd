package spec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on a spec.
const (
	maxFileSize = 1 << 20
	maxItems    = 1000
	maxLaws     = 10_000 // in one file, which bounds what aliases can multiply
	minSamples  = 1000
	maxSamples  = 5_000_000
)

// promise is the chance, at most, that correct work loses a mark anywhere in a
// course. Specs that do not state their own share get equal ones.
const promise = 1e-6

var (
	assignmentKeys = []string{"version", "title", "false_fail", "samples", "tolerance", "partial_credit", "questions"}
	toleranceKeys  = []string{"distribution", "formula", "missed_mass", "excess", "gap"}

	defaults = Question{
		N: 200_000, PartialCredit: 0.6,
		Tolerance: Tolerance{Distribution: 1e-4, Formula: 1e-6, MissedMass: 1e-4, Excess: 0.02, Gap: 0.5},
	}

	validID = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*\w)?$`)
)

const idHint = "use letters and digits, with dots, hyphens or underscores between them"

// Load reads specs/*.yaml from a course. Problems name their files as lying
// under root, and are all returned together. If only names any assignments or
// questions, another assignment with problems is just a draft, with its ID and Source.
func Load(course fs.FS, root string, only ...string) (specs, drafts Specs, err error) {
	entries, err := fs.ReadDir(course, "specs")
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		ext := strings.ToLower(path.Ext(e.Name()))
		return strings.HasPrefix(e.Name(), ".") || ext != ".yaml" && ext != ".yml"
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	if len(entries) == 0 {
		return nil, nil, fmt.Errorf("there is no .yaml file in %s\n  hint: a course is a folder that holds specs/ and reference/; grade init starts one", path.Join(root, "specs"))
	}
	var wanted, others []string
	for _, entry := range entries {
		names := func(id string) bool { return strings.EqualFold(strings.Split(id, "/")[0], idOf(entry.Name())) }
		if len(only) == 0 || slices.ContainsFunc(only, names) {
			wanted = append(wanted, entry.Name())
		} else {
			others = append(others, entry.Name())
		}
	}
	var problems Problems
	seen := names{signatures: map[string]string{}}
	// The wanted go first, so that a clash with a draft is the draft's problem.
	for _, name := range slices.Concat(wanted, others) {
		a := &Assignment{ID: idOf(name), FalseFail: promise / float64(len(entries))}
		d := &decoder{file: path.Join(root, "specs", name)}
		a.Source, err = fs.ReadFile(course, "specs/"+name)
		if err != nil {
			d.fail(&yaml.Node{Line: 1}, "see that it is a file that you may read", "%v", err)
		} else if top := d.parse(a.Source); top != nil {
			d.assignment(a, top, &seen)
		}
		slices.SortStableFunc(d.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
		switch {
		case len(d.problems) == 0:
			specs = append(specs, a)
		case slices.Contains(wanted, name):
			problems = append(problems, d.problems...)
		default:
			drafts = append(drafts, &Assignment{ID: a.ID, Source: a.Source})
		}
	}
	if len(problems) > 0 {
		return nil, nil, problems
	}
	slices.SortFunc(specs, func(a, b *Assignment) int { return strings.Compare(a.ID+".", b.ID+".") })
	return specs, drafts, nil
}

func idOf(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// names are those that must be unique across a course.
type names struct {
	ids        []string
	signatures map[string]string // by function
}

func (d *decoder) claimID(seen *names, at *yaml.Node, id string) {
	if slices.Contains(seen.ids, strings.ToLower(id)) {
		d.fail(at, "give each its own name", "the id %q is used twice", id)
	}
	seen.ids = append(seen.ids, strings.ToLower(id))
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

// parse returns the top node of the file's one document, or nil.
func (d *decoder) parse(source []byte) *yaml.Node {
	start := &yaml.Node{Line: 1}
	if len(source) > maxFileSize {
		d.fail(start, "split it into several assignments", "the file is larger than %d bytes", maxFileSize)
		return nil
	}
	var top *yaml.Node
	for stream := yaml.NewDecoder(bytes.NewReader(source)); ; {
		var document yaml.Node
		err := stream.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			if top == nil {
				d.fail(start, `start it with "version: 1"`, "the file is empty")
			}
			return top
		case err != nil:
			message := err.Error()
			if parts := yamlError.FindStringSubmatch(message); parts != nil {
				line, _ := strconv.Atoi(parts[1])
				start.Line, message = max(line, 1), parts[2]
			}
			d.fail(start, "save it as UTF-8, indent with spaces, and put quotes round text that holds a colon", "not valid YAML: %s", message)
			return nil
		case document.Content[0].Tag == "!!null":
		case top != nil:
			d.fail(&document, `remove the "---", or give each assignment its own file`, "a second YAML document starts here")
			return nil
		default:
			top = document.Content[0]
		}
	}
}

func (d *decoder) assignment(a *Assignment, top *yaml.Node, seen *names) {
	if version := peek(top, "version"); version != nil && d.number(version, nil) != formatVersion {
		d.fail(version, `write "version: 1", or get a newer grader`, "this grader does not read format version %s", version.Value)
		return
	}
	m := d.mapping(top, "the spec", assignmentKeys)
	d.need(m, "version")
	if !validID.MatchString(a.ID) {
		d.fail(top, idHint, "the file's name is the assignment's id, and cannot be %q", a.ID)
	}
	d.claimID(seen, top, a.ID)
	a.Title = cmp.Or(d.text(m.values["title"]), a.ID)
	d.within(m, "false_fail", 1e-12, 0.5, &a.FalseFail)
	inherited := defaults
	d.settings(m, &inherited)

	sampledCases := 0
	for _, n := range d.list(d.need(m, "questions")) {
		if q := d.question(n, a, inherited, seen); q != nil {
			a.Questions = append(a.Questions, q)
			if q.Kind.Sampled() {
				sampledCases += len(q.Cases) + q.Withheld
			}
		}
	}
	for _, q := range a.Questions {
		q.Alpha = a.FalseFail / float64(max(sampledCases, 1))
	}
}

// settings reads the keys that a question inherits from its assignment.
func (d *decoder) settings(m mapping, q *Question) {
	d.count(m, "samples", minSamples, maxSamples, &q.N)
	d.within(m, "partial_credit", 0, 1, &q.PartialCredit)
	if n := m.values["tolerance"]; n != nil {
		t := d.mapping(n, "the tolerance", toleranceKeys)
		d.within(t, "distribution", 1e-6, 1, &q.Tolerance.Distribution)
		d.within(t, "formula", 1e-14, 1, &q.Tolerance.Formula)
		d.within(t, "missed_mass", 1e-6, 0.5, &q.Tolerance.MissedMass)
		d.within(t, "excess", 1e-6, 300, &q.Tolerance.Excess)
		d.within(t, "gap", 0.001, 1, &q.Tolerance.Gap)
	}
}
