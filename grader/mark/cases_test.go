package mark_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/mark/marktest"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

var (
	seeds = flag.Uint64("seeds", 1, "how many seeds to mark the cases on")
	every = flag.Bool("all", false, "mark all of the cases, and not just a part of the slower sets")
	want  = flag.String("want", "", "mark only the cases that want this verdict")
)

// An answer is a file in one of the sets under testdata.
type answer struct {
	source.File
	question, want string
	diagnoses      []string
	claims         []string // its question and its functions
}

var (
	header    = regexp.MustCompile(`(?m)^(?://|#) (want|diagnosis): (.*)`)
	functions = regexp.MustCompile(`(?m)^func \w+|\w+ <- (?:function|\\)`) // in R, a nested one may be the answer
)

func answers(t *testing.T, set string) []answer {
	t.Helper()
	names, err := filepath.Glob("testdata/" + set + "/*/*/*")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	var all []answer
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		a := answer{File: source.File{Name: strings.TrimPrefix(filepath.ToSlash(name), "testdata/"+set+"/"), Text: string(text)}}
		a.question = path.Dir(a.Name)
		a.claims = append(functions.FindAllString(a.Text, -1), a.question)
		for _, m := range header.FindAllStringSubmatch(a.Text, -1) {
			if m[1] == "want" {
				a.want = m[2]
			} else {
				a.diagnoses = append(a.diagnoses, m[2])
			}
		}
		if *want == "" || *want == a.want {
			all = append(all, a)
		}
	}
	return all
}

// packs puts answers that do not clash into one submission, to save builds.
func packs(all []answer) [][]answer {
	var packed [][]answer
	for _, a := range all {
		clashes := func(b answer) bool {
			return slices.ContainsFunc(b.claims, func(claim string) bool { return slices.Contains(a.claims, claim) })
		}
		i := slices.IndexFunc(packed, func(pack []answer) bool { return !slices.ContainsFunc(pack, clashes) })
		if i < 0 {
			i = len(packed)
			packed = append(packed, nil)
		}
		packed[i] = append(packed[i], a)
	}
	return packed
}

func filesOf(pack []answer) (files []source.File) {
	for _, a := range pack {
		files = append(files, a.File)
	}
	return files
}

// verdict is a question's result as a case's first line gives it.
func verdict(q report.Question) string {
	switch q.Status {
	case report.Pass:
		return "full"
	case report.Fail, report.Error:
		return "zero"
	}
	return string(q.Status) + " " + report.Fraction(q.Score, q.MaxScore)
}

const exampleCourse = "../../examples/montecarlo"

// sets are the folders of answers. Without -all, only so many packs of each are marked.
var sets = []struct {
	name, course string
	packs        int
	inR          bool
}{
	{"cases", "", math.MaxInt, false},
	{"montecarlo", exampleCourse, 1, false},
	{"cases-r", "", 1, true},
	{"montecarlo-r", exampleCourse, 0, true},
}

func TestCases(t *testing.T) {
	for _, set := range sets {
		t.Run(set.name, func(t *testing.T) {
			packed := packs(answers(t, set.name))
			if !*every {
				packed = packed[:min(len(packed), set.packs)]
			}
			if len(packed) == 0 {
				t.Skip("give -all")
			}
			if set.inR {
				marktest.NeedR(t)
			}
			m := marktest.Marker(t, set.course)
			for seed := range *seeds {
				for i, pack := range packed {
					t.Run(fmt.Sprintf("seed %d pack %d", seed+1, i), func(t *testing.T) {
						t.Parallel()
						checkPack(t, markFiles(t, m, seed+1, filesOf(pack)...), pack)
					})
				}
			}
		})
	}
}

func checkPack(t *testing.T, r *report.Report, pack []answer) {
	t.Helper()
	for _, a := range pack {
		q := question(t, r, a.question)
		assert.Contains(t, strings.Split(a.want, " or "), verdict(q), "%s: %#v", a.Name, q.Failures())
		var kinds []string
		for _, d := range q.Diagnoses {
			kinds = append(kinds, d.Kind)
		}
		assert.Equal(t, a.diagnoses, kinds, a.Name)
	}
}
