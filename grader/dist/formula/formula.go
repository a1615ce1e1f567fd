// Package formula evaluates the arithmetic that specs are written in, such as
// "1/3" or "1 / (a*(cos(x) + 1) + x^2)".
package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"strings"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"
)

// Vars gives values to the names that a formula may use.
type Vars map[string]float64

var constants = Vars{"pi": math.Pi, "inf": math.Inf(1), "Inf": math.Inf(1)}

var functions = map[string]func(float64) float64{
	"exp": math.Exp, "log": math.Log, "sqrt": math.Sqrt,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "atan": math.Atan,
	"gamma":  math.Gamma,
	"lgamma": func(x float64) float64 { y, _ := math.Lgamma(x); return y },
	"pnorm":  func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 },
	"dnorm":  func(x float64) float64 { return math.Exp(-x*x/2) / (math.Sqrt2 * math.SqrtPi) },
}

var language = sync.OnceValue(func() []expr.Option {
	options := []expr.Option{expr.AsFloat64(), expr.DisableAllBuiltins(), expr.Patch(floatLiterals{})}
	for _, name := range []string{"abs", "min", "max", "floor", "ceil"} {
		options = append(options, expr.EnableBuiltin(name))
	}
	for name, f := range functions {
		call := func(args ...any) (any, error) { return f(args[0].(float64)), nil }
		options = append(options, expr.Function(name, call, f))
	}
	return options
})

// floatLiterals makes every number a float64, so that nothing overflows or truncates.
type floatLiterals struct{}

func (floatLiterals) Visit(node *ast.Node) {
	if whole, ok := (*node).(*ast.IntegerNode); ok {
		ast.Patch(node, &ast.FloatNode{Value: float64(whole.Value)})
		(*node).SetType(reflect.TypeFor[float64]())
	}
}

// Value evaluates a formula that has no free variable.
func Value(source string, vars Vars) (float64, error) {
	program, env, err := compile(source, vars)
	if err != nil {
		return 0, err
	}
	return run(new(vm.VM), program, env), nil
}

// Func compiles a formula in x. The result is safe for concurrent use, and is
// NaN wherever the formula is undefined.
func Func(source string, vars Vars) (func(x float64) float64, error) {
	withX := Vars{"x": 0}
	maps.Copy(withX, vars)
	program, env, err := compile(source, withX)
	if err != nil {
		return nil, err
	}
	var (
		mu      sync.Mutex
		machine vm.VM
	)
	return func(x float64) float64 {
		mu.Lock()
		defer mu.Unlock()
		env["x"] = x
		return run(&machine, program, env)
	}, nil
}

// environment is the shape in which expr looks names up fastest.
type environment = map[string]any

func compile(source string, vars Vars) (*vm.Program, environment, error) {
	env := environment{}
	for _, scope := range []Vars{constants, vars} {
		for name, value := range scope {
			env[name] = value
		}
	}
	program, err := expr.Compile(source, append([]expr.Option{expr.Env(env)}, language()...)...)
	if located, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(located.Message)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %q as a number or formula: %w", strings.TrimSpace(source), err)
	}
	return program, env, nil
}

func run(machine *vm.VM, program *vm.Program, env environment) float64 {
	out, err := machine.Run(program, env)
	if y, ok := out.(float64); ok && err == nil {
		return y
	}
	return math.NaN()
}
