package spec

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

var (
	commonKeys  = []string{"id", "kind", "title", "text", "marks", "notes"}
	codedKeys   = []string{"params", "cases", "withheld", "tolerance", "mistakes"}
	sampledKeys = []string{"function", "target", "draws", "samples", "partial_credit"}

	questionKeys = map[Kind][]string{
		Formula:   slices.Concat(commonKeys, codedKeys, []string{"function"}),
		Sampler:   slices.Concat(commonKeys, codedKeys, sampledKeys, []string{"draws_per_sample"}),
		Pair:      slices.Concat(commonKeys, codedKeys, sampledKeys, []string{"draws_per_sample"}),
		Rejection: slices.Concat(commonKeys, codedKeys, sampledKeys, []string{"proposal", "free_proposal", "check_m", "squeezes", "compare"}),
		Squeeze:   slices.Concat(commonKeys, codedKeys, []string{"lower", "upper", "target", "proposal", "partial_credit"}),
		Manual:    commonKeys,
	}
	kinds = []string{"formula", "sampler", "pair", "rejection", "squeeze", "manual"}
)

// question reads one question, starting from the settings that it inherits.
func (d *decoder) question(n *yaml.Node, a *Assignment, q Question, seen *names) *Question {
	if q.Kind = Kind(d.word(peek(n, "kind"), "kind of question", kinds)); q.Kind == "" {
		// Without a kind, a key is only known to be wrong if no kind has it.
		var keys []string
		for _, kind := range kinds {
			keys = append(keys, questionKeys[Kind(kind)]...)
		}
		slices.Sort(keys)
		d.need(d.mapping(n, "a question", slices.Compact(keys)), "kind")
		return nil
	}
	m := d.mapping(n, "a "+string(q.Kind)+" question", questionKeys[q.Kind])
	if id := d.text(d.need(m, "id")); id != "" {
		if !validID.MatchString(id) {
			d.fail(m.values["id"], idHint, "a question's id cannot be %q", id)
		}
		q.ID = a.ID + "/" + id
		d.claimID(seen, m.values["id"], q.ID)
	}
	q.Text, q.Notes = d.text(m.values["text"]), d.text(m.values["notes"])
	d.need(m, "marks")
	d.within(m, "marks", 0.01, 1000, &q.Marks)
	if q.Kind != Manual {
		if d.settings(m, &q); q.Kind == Rejection {
			// An envelope that misses some mass moves the CDF by up to as much.
			q.Tolerance.Distribution = max(q.Tolerance.Distribution, q.Tolerance.MissedMass)
		}
		d.count(m, "withheld", 0, maxItems, &q.Withheld)
		d.count(m, "draws_per_sample", 1, 1000, &q.DrawsPerSample)
		q.FreeProposal, q.CheckM = d.flag(m.values["free_proposal"]), d.flag(m.values["check_m"])
		q.Compare = d.text(m.values["compare"])
		d.params(m, &q)
		d.cases(m, &q)
		d.squeezes(m, a, &q)
		d.functions(m, &q, seen)
	}
	q.Title = cmp.Or(d.text(m.values["title"]), strings.Join(q.Functions, " and "), "Written answer")
	return &q
}

func (d *decoder) params(m mapping, q *Question) {
	taken := slices.Clone(caseKeys(q.Kind))
	if q.Kind != Formula {
		taken = append(taken, "r", "n", "x", "f", "mc", "quantile")
	}
	if q.Kind == Pair {
		taken = append(taken, "y")
	}
	for _, n := range d.list(m.values["params"]) {
		name := d.text(n)
		if !token.IsIdentifier(name) || slices.Contains(taken, name) {
			d.fail(n, "use a Go name other than "+strings.Join(taken, ", "), "a parameter cannot be called %q", name)
		}
		q.Params, taken = append(q.Params, name), append(taken, name)
	}
}

func (d *decoder) functions(m mapping, q *Question, seen *names) {
	keys := []string{"function"}
	if q.Kind == Squeeze {
		keys = []string{"lower", "upper"}
	}
	for _, key := range keys {
		n := d.need(m, key)
		name := d.text(n)
		if name == "" {
			continue
		}
		if !token.IsIdentifier(name) || !token.IsExported(name) {
			d.fail(n, "give a Go name that starts with a capital letter; its parameters go under params", "a function cannot be called %q", name)
		}
		if other, used := seen.signatures[name]; used && other != q.Signature(name) {
			d.fail(n, "a submission is one package, so give this function another name", "another question already asks for %s", other)
		}
		q.Functions, seen.signatures[name] = append(q.Functions, name), q.Signature(name)
	}
}

// squeezes links a rejection question to an earlier squeeze question.
func (d *decoder) squeezes(m mapping, a *Assignment, q *Question) {
	n := m.values["squeezes"]
	id := d.text(n)
	if id == "" {
		return
	}
	i := slices.IndexFunc(a.Questions, func(other *Question) bool {
		return other.Kind == Squeeze && strings.EqualFold(other.ID, a.ID+"/"+id)
	})
	switch {
	case i < 0:
		d.fail(n, "give the id of a squeeze question above this one", "there is no squeeze question %q", id)
	case !slices.Equal(a.Questions[i].Params, q.Params) || q.FreeProposal:
		d.fail(n, "give both questions the same params, and a fixed proposal", "the squeezes of %q do not fit this question", id)
	default:
		q.Squeezes = a.Questions[i]
	}
}
