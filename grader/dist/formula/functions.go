package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// undefined is the vector that a mistake gives, such as a sum of two lengths.
var undefined = []float64{math.NaN()}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func not(x float64) float64       { return truth(x == 0) }
func both(a, b float64) float64   { return truth(a != 0 && b != 0) }
func either(a, b float64) float64 { return truth(a != 0 || b != 0) }

var unary = map[string]func(float64) float64{
	"-":   func(x float64) float64 { return -x },
	"+":   func(x float64) float64 { return x },
	"!":   not,
	"not": not,
}

var binary = map[string]func(a, b float64) float64{
	"+":   func(a, b float64) float64 { return a + b },
	"-":   func(a, b float64) float64 { return a - b },
	"*":   func(a, b float64) float64 { return a * b },
	"/":   func(a, b float64) float64 { return a / b },
	"^":   math.Pow,
	"**":  math.Pow,
	"<":   func(a, b float64) float64 { return truth(a < b) },
	"<=":  func(a, b float64) float64 { return truth(a <= b) },
	">":   func(a, b float64) float64 { return truth(a > b) },
	">=":  func(a, b float64) float64 { return truth(a >= b) },
	"==":  func(a, b float64) float64 { return truth(a == b) },
	"!=":  func(a, b float64) float64 { return truth(a != b) },
	"&&":  both,
	"and": both,
	"||":  either,
	"or":  either,
	"min": math.Min,
	"max": math.Max,
}

var elementwise = map[string]func(float64) float64{
	"exp": math.Exp, "log": math.Log, "sqrt": math.Sqrt,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "atan": math.Atan,
	"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil,
	"gamma": math.Gamma, "lgamma": lgamma,
	"pnorm": distuv.UnitNormal.CDF, "dnorm": distuv.UnitNormal.Prob,
}

func lgamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

var summaries = map[string]func([]float64) float64{
	"length": func(xs []float64) float64 { return float64(len(xs)) },
	"sum":    floats.Sum,
	"prod":   floats.Prod,
	"min":    unlessEmpty(slices.Min[[]float64]),
	"max":    unlessEmpty(slices.Max[[]float64]),
	"last":   unlessEmpty(func(xs []float64) float64 { return xs[len(xs)-1] }),
	"mean":   unlessEmpty(func(xs []float64) float64 { return stat.Mean(xs, nil) }),
	"var":    unlessEmpty(func(xs []float64) float64 { return stat.Variance(xs, nil) }),
	"sd":     unlessEmpty(func(xs []float64) float64 { return stat.StdDev(xs, nil) }),
}

func unlessEmpty(summary func([]float64) float64) func([]float64) float64 {
	return func(xs []float64) float64 {
		if len(xs) == 0 {
			return math.NaN()
		}
		return summary(xs)
	}
}

var transforms = map[string]func([]float64) []float64{
	"sort":   func(xs []float64) []float64 { return slices.Sorted(slices.Values(xs)) },
	"cumsum": func(xs []float64) []float64 { return floats.CumSum(make([]float64, len(xs)), xs) },
	"diff":   diff,
}

func diff(xs []float64) []float64 {
	if len(xs) == 0 {
		return nil
	}
	return zipped(xs[1:], xs[:len(xs)-1], binary["-"])
}

func mapped(xs []float64, f func(float64) float64) []float64 {
	ys := make([]float64, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

func zipped(as, bs []float64, f func(a, b float64) float64) []float64 {
	if len(as) != len(bs) {
		return undefined
	}
	ys := make([]float64, len(as))
	for i, a := range as {
		ys[i] = f(a, bs[i])
	}
	return ys
}
