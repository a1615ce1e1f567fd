package question

import (
	"go/token"
	"slices"
	"strings"

	"mcgrade/grader/call"
	"mcgrade/grader/dist/formula"
	"mcgrade/grader/spec"
)

var paramType = spec.TextType

func (d *Draft) readParams() {
	taken := slices.Clone(d.kind.Reserved)
	for _, k := range d.kind.caseKeys(nil) {
		taken = append(taken, k.Name)
	}
	for _, n := range d.Fields.Get("params").List() {
		name := n.Text()
		if !token.IsIdentifier(name) || slices.Contains(taken, name) {
			n.Fail("use a Go name other than "+strings.Join(taken, ", "), "a parameter cannot be called %q", name)
		}
		taken = append(taken, name)
		d.Question.Params = append(d.Question.Params, call.Field{Name: name, Type: call.Number})
	}
}

// readArgs sets a case's arguments and its name. One param may be a formula in the others.
func (c *DraftCase) readArgs(params []call.Field) {
	c.Vars = formula.Vars{}
	for unread := slices.Clone(params); len(unread) > 0; {
		// If none can be worked out, reading the first says why.
		next := max(slices.IndexFunc(unread, func(p call.Field) bool { return c.Fields.Get(p.Name).Computable(c.Vars) }), 0)
		name := unread[next].Name
		c.Vars[name] = c.Fields.Get(name).Number(c.Vars)
		unread = slices.Delete(unread, next, next+1)
	}
	var labels []string
	for _, p := range params {
		c.Case.Args = append(c.Case.Args, call.NumberOf(c.Vars[p.Name]))
		labels = append(labels, p.Name+" = "+c.Fields.Get(p.Name).Text())
	}
	c.Case.Name = strings.Join(labels, ", ")
}

// typeNames are the types as a spec spells them.
var typeNames = map[call.Type]string{
	call.Number: "number",
	call.Whole:  "whole",
	call.Vector: "vector",
	call.Wholes: "wholes",
	call.Matrix: "matrix",
}

func namesOf(types []call.Type) []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = typeNames[t]
	}
	return names
}

// readType reads one of the types. The first is the default.
func readType(n spec.Node, types []call.Type) call.Type {
	names := namesOf(types)
	return types[max(slices.Index(names, n.Word("type", names)), 0)]
}

// ReturnsKey lets a question choose among the types of result.
func ReturnsKey(types ...call.Type) spec.Key {
	return spec.Key{Name: "returns", Type: &spec.Schema{Enum: namesOf(types)}, Doc: "What the function returns. The default is " + typeNames[types[0]] + "."}
}

// Returns reads [ReturnsKey].
func (d *Draft) Returns(types ...call.Type) call.Type {
	return readType(d.Fields.Get("returns"), types)
}
