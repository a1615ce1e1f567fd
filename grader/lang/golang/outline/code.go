package outline

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"mcgrade/grader/call"
	"mcgrade/grader/lang"
)

// reached is the roots and all that they may refer to, in source order, whether or not it builds.
func (o *Outline) reached(roots ...*Decl) []*Decl {
	needed := reach(roots, o.uses)
	return slices.DeleteFunc(o.decls(), func(d *Decl) bool { return !needed[d] })
}

// Code describes an answer's declaration, and then those that it uses.
func (o *Outline) Code(answer *Decl) []lang.Piece {
	pieces := []lang.Piece{answer.piece()}
	for _, d := range o.reached(answer) {
		if d != answer {
			pieces = append(pieces, d.piece())
		}
	}
	return pieces
}

func (d *Decl) piece() lang.Piece {
	lexemes, _ := scan(d.text)
	for i, l := range lexemes {
		isMember := i > 0 && lexemes[i-1].kind == token.PERIOD && token.IsExported(l.text)
		isOwnName := l.kind == token.IDENT && !isMember && types.Universe.Lookup(l.text) == nil
		if l.kind == token.STRING || isOwnName {
			lexemes[i].text = lang.AnyName
		}
	}
	lines := strings.Count(strings.TrimSpace(d.text), "\n") + 1
	return lang.Piece{Position: d.Position, Lines: lines, Shape: wordsOf(lexemes)}
}

// Digest changes whenever the roots do, or anything that they may refer to, or the lines that those are on.
func (o *Outline) Digest(roots ...*Decl) string {
	h := sha256.New()
	for _, d := range o.reached(roots...) {
		_, _ = fmt.Fprintf(h, "%v %q", d.Position, strings.TrimSpace(d.text))
		for _, i := range d.file.imports {
			_, _ = fmt.Fprintf(h, "%q %q", i.name, i.path)
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Selections are the places where an answer, or anything that it needs, has a name after a dot.
func (o *Outline) Selections(answer *Decl, name string) []call.Position {
	var places []call.Position
	for _, d := range o.Needs(answer) {
		if !slices.Contains(d.members, name) {
			continue
		}
		for n := range ast.Preorder(d.syntax) {
			if selector, ok := n.(*ast.SelectorExpr); ok && selector.Sel.Name == name {
				places = append(places, d.positionOf(n.Pos()))
			}
		}
	}
	return slices.Compact(places)
}
