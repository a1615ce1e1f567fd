// Package oracle gives tests values that were computed independently of this project.
package oracle

import (
	_ "embed"
	"encoding/json"
	"flag"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:embed oracle.json
var data []byte

// A Table is rows of numbers. Its columns are named in oracle.json.
type Table struct{ Rows [][]float64 }

// Values are all that the oracle knows.
type Values struct {
	Targets   map[string]Table // x, cdf, sf
	Rejection struct {
		Rows [][]json.RawMessage // target, proposal, M, argmax, rate
	}
	DKW              Table `json:"dkw_eps"`
	ChiSquareUpper   Table `json:"chisq_sf"`
	ChiSquareLower   Table `json:"chisq_cdf_lower"`
	Binomial         Table
	NegativeBinomial Table `json:"negative_binomial"`
	Datasets         []struct {
		Test, Target          string
		X, Y, Observed, Probs []float64
		Want                  struct{ D, Stat, P float64 }
	}
}

// Load reads the values.
func Load(t testing.TB) Values {
	t.Helper()
	var v Values
	require.NoError(t, json.Unmarshal(data, &v))
	return v
}

// SeedProperties runs a package's tests with a fixed seed for its property
// tests, unless -rapid.seed gives another.
func SeedProperties(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
