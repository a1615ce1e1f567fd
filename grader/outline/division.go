package outline

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// WholeDivisions describes each constant such as 16/9 that the named functions
// depend on, and that Go divides as whole numbers where R would not.
func (p *Package) WholeDivisions(functions ...string) []string {
	const most = 3
	var found []string
	for _, d := range p.Needs(functions...) {
		p.eachWholeDivision(d, func(e *ast.BinaryExpr, top, bottom int64) {
			if len(found) < most {
				found = append(found, fmt.Sprintf("%s: Go divides whole numbers as whole numbers, so %s is %d and not %.4g; write %d.0/%d",
					d.positionOf(e.Pos()), d.text[offset(e.Pos()):offset(e.End())], top/bottom, float64(top)/float64(bottom), top, bottom))
			}
		})
	}
	return found
}

// DivideAsReals rewrites all such constants to keep their fractions.
func (p *Package) DivideAsReals() {
	for _, d := range p.decls {
		p.eachWholeDivision(d, func(e *ast.BinaryExpr, _, _ int64) {
			d.edits = append(d.edits, edit{offset(e.OpPos), offset(e.OpPos), "*1.0"})
		})
	}
}

func (p *Package) eachWholeDivision(d *Decl, visit func(e *ast.BinaryExpr, top, bottom int64)) {
	if d.syntax == nil {
		return
	}
	left := 200 // divisions that are worth a look, in one declaration
	ast.PreorderStack(d.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if e, ok := n.(*ast.BinaryExpr); ok && e.Op == token.QUO && left > 0 && !countsSomething(e, stack) {
			left--
			top, topOK := p.whole(e.X, 0)
			if bottom, ok := p.whole(e.Y, 0); topOK && ok && bottom != 0 && top%bottom != 0 {
				visit(e, top, bottom)
			}
		}
		return len(stack) < maxNesting
	})
}

// countsSomething reports whether e sits where a whole number is meant.
func countsSomething(e ast.Node, stack []ast.Node) bool {
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.IndexExpr, *ast.SliceExpr, *ast.ArrayType:
			return true
		case *ast.ForStmt:
			return e.Pos() < parent.Body.Lbrace
		case *ast.RangeStmt:
			return e.Pos() < parent.Body.Lbrace
		case *ast.CallExpr:
			if name := baseName(parent.Fun); name == "make" || name == "int" {
				return true
			}
		}
	}
	return false
}

// whole evaluates arithmetic on whole literals and on untyped constants made of them.
func (p *Package) whole(e ast.Expr, depth int) (int64, bool) {
	const deepest = 5
	if depth > deepest {
		return 0, false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		k, err := strconv.ParseInt(e.Value, 0, 32)
		return k, err == nil
	case *ast.UnaryExpr:
		k, ok := p.whole(e.X, depth+1)
		return -k, ok && e.Op == token.SUB
	case *ast.Ident:
		if value := p.constant(e); value != nil {
			return p.whole(value, depth+1)
		}
	case *ast.BinaryExpr:
		x, xOK := p.whole(e.X, depth+1)
		y, yOK := p.whole(e.Y, depth+1)
		k, known := map[token.Token]int64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y}[e.Op]
		return k, xOK && yOK && known
	}
	return 0, false
}

// constant returns the expression that defines id, if it is an untyped constant.
func (p *Package) constant(id *ast.Ident) ast.Expr {
	spec, _ := declaration(id).(*ast.ValueSpec)
	if d := p.byName[id.Name]; declaration(id) == nil && d != nil && d.kind == token.CONST && d.syntax != nil {
		spec = d.syntax.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
	}
	if spec == nil || spec.Type != nil {
		return nil
	}
	for i, name := range spec.Names {
		if name.Name == id.Name && name.Obj != nil && name.Obj.Kind == ast.Con && i < len(spec.Values) {
			return spec.Values[i]
		}
	}
	return nil
}
