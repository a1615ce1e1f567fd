package dist

import "encoding/gob"

// QuantileOf is a law's quantile function as data, to be passed to a student's code.
type QuantileOf struct{ Def Def }

// DensityOf is the same for its density.
type DensityOf struct{ Def Def }

func init() {
	gob.Register(QuantileOf{})
	gob.Register(DensityOf{})
}

// Func builds the quantile function.
func (q QuantileOf) Func() (func(float64) float64, error) {
	law, err := q.Def.Law()
	if err != nil {
		return nil, err
	}
	return law.Quantile, nil
}

// Func builds the density.
func (d DensityOf) Func() (func(float64) float64, error) {
	law, err := d.Def.Law()
	if err != nil {
		return nil, err
	}
	return law.Prob, nil
}
