package formula

import (
	"fmt"
	"math"

	"github.com/expr-lang/expr/ast"
)

// A formula becomes closures, and not a program for the parser's own machine,
// which has no arithmetic on vectors and leaves garbage at each of the millions
// of points where a view or a density is wanted.

// A point is the value of x, as a number or as a row.
type point struct {
	x   float64
	row []float64
}

type (
	numberFunc func(point) float64
	vectorFunc func(point) []float64
)

// A term is part of a formula. One of its fields is set.
type term struct {
	number numberFunc
	vector vectorFunc
	matrix [][]float64
}

func constant(x float64) term { return term{number: func(point) float64 { return x }} }

type compiler struct {
	vars Vars
	x    *term // nil if the formula has no free variable
	err  error
}

func (c *compiler) fail(format string, args ...any) term {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
	return constant(math.NaN())
}

func (c *compiler) term(node ast.Node) term {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value))
	case *ast.FloatNode:
		return constant(n.Value)
	case *ast.IdentifierNode:
		return c.name(n.Value)
	case *ast.UnaryNode:
		return each(unary[n.Operator], c.operand(n.Node))
	case *ast.BinaryNode:
		if binary[n.Operator] == nil {
			return c.fail("there is no operator %s", n.Operator)
		}
		return pairwise(binary[n.Operator], c.operand(n.Left), c.operand(n.Right))
	case *ast.ConditionalNode:
		return choice(c.number(n.Cond), c.number(n.Exp1), c.number(n.Exp2))
	case *ast.MemberNode:
		return c.index(n)
	case *ast.SliceNode:
		return c.slice(n)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return c.call(n.Callee.String(), n.Arguments)
	}
	return c.fail("%s is not arithmetic", node)
}

func (c *compiler) name(name string) term {
	v, isVar := c.vars[name]
	value, isConstant := constants[name]
	switch {
	case name == "x" && c.x != nil:
		return *c.x
	case v.Matrix != nil:
		return term{matrix: v.Matrix}
	case v.Vector != nil:
		return term{vector: func(point) []float64 { return v.Vector }}
	case isVar:
		return constant(v.Number)
	case isConstant:
		return constant(value)
	}
	return c.fail("unknown name %s", name)
}

// operand is a number or a vector.
func (c *compiler) operand(node ast.Node) term {
	t := c.term(node)
	if t.matrix != nil {
		return c.fail("%s is a matrix: take a row, as %[1]s[1], or an entry, as %[1]s[1][2]", node)
	}
	return t
}

func (c *compiler) number(node ast.Node) numberFunc {
	t := c.operand(node)
	if t.number == nil {
		t = c.fail("%s must be one number here", node)
	}
	return t.number
}

func (c *compiler) vector(node ast.Node) vectorFunc {
	t := c.operand(node)
	if t.vector == nil {
		c.fail("%s must be a vector here", node)
	}
	return t.vector
}

func (c *compiler) position(node ast.Node) numberFunc {
	if literal, isWhole := node.(*ast.IntegerNode); isWhole && literal.Value == 0 {
		c.fail("positions count from 1")
	}
	return c.number(node)
}

// place turns a position into an index, if it is one of so many.
func place(position float64, length int) (index int, exists bool) {
	exists = position >= 1 && position <= float64(length) && position == math.Floor(position)
	return int(position) - 1, exists
}

func (c *compiler) index(n *ast.MemberNode) term {
	whole := c.term(n.Node)
	position := c.position(n.Property)
	if whole.matrix != nil {
		return term{vector: func(at point) []float64 {
			if i, exists := place(position(at), len(whole.matrix)); exists {
				return whole.matrix[i]
			}
			return undefined
		}}
	}
	if whole.vector == nil {
		return c.fail("%s is one number, and has no positions", n.Node)
	}
	return term{number: func(at point) float64 {
		values := whole.vector(at)
		if i, exists := place(position(at), len(values)); exists {
			return values[i]
		}
		return math.NaN()
	}}
}

// slice includes both its ends.
func (c *compiler) slice(n *ast.SliceNode) term {
	if n.From == nil || n.To == nil {
		return c.fail("%s needs both ends, as in x[2:length(x)]", n)
	}
	whole := c.vector(n.Node)
	from := c.position(n.From)
	to := c.position(n.To)
	return term{vector: func(at point) []float64 {
		values := whole(at)
		first, starts := place(from(at), len(values))
		last, ends := place(to(at), len(values))
		if !starts || !ends || last < first {
			return undefined
		}
		return values[first : last+1]
	}}
}

func (c *compiler) call(name string, args []ast.Node) term {
	if (name == "min" || name == "max") && len(args) > 1 {
		t := c.operand(args[0])
		for _, arg := range args[1:] {
			t = pairwise(binary[name], t, c.operand(arg))
		}
		return t
	}
	switch {
	case elementwise[name] == nil && summaries[name] == nil && transforms[name] == nil:
		return c.fail("unknown function %s", name)
	case len(args) != 1:
		return c.fail("%s takes one argument", name)
	case elementwise[name] != nil:
		return each(elementwise[name], c.operand(args[0]))
	}
	values := c.vector(args[0])
	if summary := summaries[name]; summary != nil {
		return term{number: func(at point) float64 { return summary(values(at)) }}
	}
	transform := transforms[name]
	return term{vector: func(at point) []float64 { return transform(values(at)) }}
}

func choice(condition, yes, no numberFunc) term {
	return term{number: func(at point) float64 {
		if condition(at) != 0 {
			return yes(at)
		}
		return no(at)
	}}
}

func each(f func(float64) float64, t term) term {
	if t.number != nil {
		return term{number: func(at point) float64 { return f(t.number(at)) }}
	}
	return term{vector: func(at point) []float64 { return mapped(t.vector(at), f) }}
}

func pairwise(f func(a, b float64) float64, left, right term) term {
	switch {
	case left.number != nil && right.number != nil:
		return term{number: func(at point) float64 { return f(left.number(at), right.number(at)) }}
	case left.number != nil:
		return pairwise(func(a, b float64) float64 { return f(b, a) }, right, left)
	case right.number != nil:
		return term{vector: func(at point) []float64 {
			b := right.number(at)
			return mapped(left.vector(at), func(a float64) float64 { return f(a, b) })
		}}
	}
	return term{vector: func(at point) []float64 { return zipped(left.vector(at), right.vector(at), f) }}
}
