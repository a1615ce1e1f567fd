package questiontest

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"
)

// Seeds is how many seeds a calibration is run on.
var Seeds = flag.Uint64("seeds", 100, "how many seeds to calibrate on")

// alphas are high enough for failures to be counted.
var alphas = [...]float64{0.05, 0.001}

// A Calibration counts how often correct answers would fail each statistical check.
type Calibration map[string]*tally

type tally struct {
	made   float64
	failed [len(alphas)]float64
}

// Add marks a correct answer on every seed. It must keep its marks, and no case may overspend its alpha.
func (c Calibration) Add(t *testing.T, q *Question, functions ...Answer) {
	t.Helper()
	for seed := range *Seeds {
		for _, v := range q.Mark(seed, functions...).Verdicts {
			require.InDelta(t, 1, v.Credit, 0, "seed %d: %+v", seed, v.Checks)
			spent := 0.0
			for _, check := range v.Checks {
				if check.Evidence != nil {
					c.count(check.Name, check.PValue)
					spent += check.Alpha
				}
			}
			require.LessOrEqual(t, spent, q.Alpha*(1+1e-9))
		}
	}
}

func (c Calibration) count(name string, p float64) {
	if c[name] == nil {
		c[name] = &tally{}
	}
	c[name].made++
	for i, alpha := range alphas {
		if p < alpha {
			c[name].failed[i]++
		}
	}
}

// Check sees that just the named checks were made, and that none failed too
// often. With -v it prints rows for the table in docs/method.md.
func (c Calibration) Check(t *testing.T, names ...string) {
	t.Helper()
	assert.ElementsMatch(t, names, slices.Collect(maps.Keys(c)))
	for _, name := range slices.Sorted(maps.Keys(c)) {
		made := c[name].made
		row := fmt.Sprintf("| `%s` | %.0f |", name, made)
		for i, failed := range c[name].failed {
			soMany := distuv.Binomial{N: made, P: alphas[i]}.Survival(failed - 1)
			assert.Greater(t, soMany, 1e-4, "%s failed %v of %v at alpha %v", name, failed, made, alphas[i])
			row += fmt.Sprintf(" %.4f |", failed/made)
		}
		t.Log(row)
	}
}
