package spec

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"mcgrade/grader/formula"
	"mcgrade/grader/spell"
)

// A Problem is one mistake in a spec.
type Problem struct {
	File          string
	Line          int
	Message, Hint string
}

// Problems is the error that lists every mistake found.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = fmt.Sprintf("%s:%d: %s\n  hint: %s", p.File, p.Line, p.Message, p.Hint)
	}
	return strings.Join(lines, "\n")
}

// A decoder walks one file's YAML. It notes each problem and carries on.
type decoder struct {
	file     string
	problems Problems
	failures int // counts repeats too, so that a caller can tell whether a step failed
	laws     int
}

func (d *decoder) fail(at *yaml.Node, hint, format string, args ...any) {
	d.failures++
	// A question's keys are read once for each of its cases.
	if p := (Problem{d.file, at.Line, fmt.Sprintf(format, args...), hint}); !slices.Contains(d.problems, p) {
		d.problems = append(d.problems, p)
	}
}

func resolve(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// peek returns the value of a key, whatever its letter case, or nil.
func peek(n *yaml.Node, key string) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if strings.EqualFold(n.Content[i].Value, key) {
			return resolve(n.Content[i+1])
		}
	}
	return nil
}

// A mapping is a YAML mapping whose keys are known to be allowed.
type mapping struct {
	at     *yaml.Node
	what   string
	values map[string]*yaml.Node
}

func (d *decoder) mapping(n *yaml.Node, what string, keys []string) mapping {
	m := mapping{n, what, map[string]*yaml.Node{}}
	if n.Kind != yaml.MappingNode {
		d.fail(n, "write key: value pairs; the keys are "+strings.Join(keys, ", "), "%s must be a mapping", what)
		m.at = nil
		return m
	}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], resolve(n.Content[i+1])
		known := slices.Index(keys, key.Value)
		if known < 0 {
			known = slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, key.Value) })
		}
		switch {
		case known < 0:
			d.fail(key, spell.Advice(key.Value, keys), "unknown key %q in %s", key.Value, what)
		case m.values[keys[known]] != nil:
			d.fail(key, "keep one of them", "the key %q is given twice", key.Value)
		default:
			m.values[keys[known]] = value
		}
	}
	return m
}

// need returns the value of a key that must be there, or nil.
func (d *decoder) need(m mapping, key string) *yaml.Node {
	if m.values[key] == nil && m.at != nil {
		d.fail(m.at, fmt.Sprintf("add %q", key+":"), "%s has no %s", m.what, key)
	}
	return m.values[key]
}

// The readers below take a nil node for an absent key, and return a zero value.

func (d *decoder) text(n *yaml.Node) string {
	switch {
	case n == nil:
	case n.Kind != yaml.ScalarNode:
		d.fail(n, "put it in quotes if it holds a colon or brackets", "expected one value here, not a list or mapping")
	case n.Tag == "!!null" || strings.TrimSpace(n.Value) == "":
		d.fail(n, "give a value, or remove the key", "the value is empty")
	default:
		return strings.TrimSpace(n.Value)
	}
	return ""
}

// word reads one of the given lower-case words.
func (d *decoder) word(n *yaml.Node, what string, words []string) string {
	text := d.text(n)
	if word := strings.ToLower(text); text == "" || slices.Contains(words, word) {
		return word
	}
	d.fail(n, spell.Advice(text, words), "unknown %s %q", what, text)
	return ""
}

func (d *decoder) flag(n *yaml.Node) bool {
	word := d.word(n, "truth value", []string{"true", "false", "yes", "no"})
	return word == "true" || word == "yes"
}

func (d *decoder) list(n *yaml.Node) []*yaml.Node {
	if n == nil {
		return nil
	}
	if n.Kind != yaml.SequenceNode || len(n.Content) == 0 || len(n.Content) > maxItems {
		d.fail(n, `write [a, b], or one item a line after "- "`, "expected a list of 1 to %d items", maxItems)
		return nil
	}
	items := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		items[i] = resolve(item)
	}
	return items
}

const formulaHint = "write a number such as 0.25 or 200000, or a formula in the question's params such as 1/3 or sqrt(2*a)"

// yamlInfinity turns YAML's spelling into that of formulas.
var yamlInfinity = strings.NewReplacer(".inf", "inf", ".Inf", "inf", ".INF", "inf")

// number reads a number or a formula. It is NaN after a problem.
func (d *decoder) number(n *yaml.Node, vars formula.Vars) float64 {
	text := d.text(n)
	if text == "" {
		return math.NaN()
	}
	x, err := formula.Value(yamlInfinity.Replace(text), vars)
	switch {
	case err != nil:
		d.fail(n, formulaHint, "%v", err)
		return math.NaN()
	case math.IsNaN(x):
		d.fail(n, formulaHint, "%q is not a number", text)
	}
	return x
}

func (d *decoder) numbers(n *yaml.Node, vars formula.Vars) []float64 {
	var values []float64
	for _, item := range d.list(n) {
		values = append(values, d.number(item, vars))
	}
	return values
}

// function reads a formula in x.
func (d *decoder) function(n *yaml.Node, vars formula.Vars) func(float64) float64 {
	text := d.text(n)
	if text == "" {
		return nil
	}
	f, err := formula.Func(text, vars)
	if err != nil {
		d.fail(n, "write a formula in x and the question's params, such as x^2 * exp(-a*x)", "%v", err)
	}
	return f
}

// within sets *into from the key, if it is there and lies in [lo, hi].
func (d *decoder) within(m mapping, key string, lo, hi float64, into *float64) {
	switch x := d.number(m.values[key], nil); {
	case math.IsNaN(x):
	case x < lo || x > hi:
		d.fail(m.values[key], fmt.Sprintf("give a value from %.10g to %.10g", lo, hi), "%s cannot be %.10g", key, x)
	default:
		*into = x
	}
}

// count is within for a whole number.
func (d *decoder) count(m mapping, key string, lo, hi int, into *int) {
	x := float64(*into)
	if d.within(m, key, float64(lo), float64(hi), &x); x != math.Floor(x) {
		d.fail(m.values[key], "give a whole number", "%s cannot be %.10g", key, x)
	}
	*into = int(x)
}
