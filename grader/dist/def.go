package dist

import (
	"fmt"

	"mcgrade/grader/dist/formula"
)

// A Def describes a law as plain data, so that it can be sent to another
// process. Exactly one of Family, Values, Density, Mass and Parts is set.
type Def struct {
	Family string
	Params []float64

	Values, Probs []float64

	// Density and Mass are formulas in x, known up to a constant.
	Density, Mass string
	Vars          formula.Vars
	Support       Interval
	Tolerance     float64 // the most that a tabulated CDF may be out by

	Parts   []Def
	Weights []float64

	Truncate *Interval
}

// An Interval is the numbers from Lo to Hi.
type Interval struct{ Lo, Hi float64 }

// Law builds the law that d describes.
func (d Def) Law() (*Law, error) {
	law, err := d.whole()
	if err != nil || d.Truncate == nil {
		return law, err
	}
	return law.Truncate(d.Truncate.Lo, d.Truncate.Hi)
}

func (d Def) whole() (*Law, error) {
	switch {
	case d.Family != "":
		return FamilyNamed(d.Family).Law(d.Params...)
	case d.Density != "":
		f, err := formula.Func(d.Density, d.Vars)
		if err != nil {
			return nil, err
		}
		return fromDensity(d.formulaName("density", d.Density), f, d.Support, d.Tolerance)
	case d.Mass != "":
		f, err := formula.Func(d.Mass, d.Vars)
		if err != nil {
			return nil, err
		}
		return fromMass(d.formulaName("mass", d.Mass), f, d.Support.Lo, d.Support.Hi)
	case len(d.Parts) > 0:
		parts := make([]*Law, len(d.Parts))
		for i, part := range d.Parts {
			var err error
			parts[i], err = part.Law()
			if err != nil {
				return nil, err
			}
		}
		return mixture(parts, d.Weights)
	}
	return table(d.Values, d.Probs)
}

func (d Def) formulaName(kind, source string) string {
	return fmt.Sprintf("the %s proportional to %s on [%s, %s]", kind, source, short(d.Support.Lo), short(d.Support.Hi))
}
