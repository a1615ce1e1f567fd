package course_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"mcgrade/grader/course"
)

// FuzzSpec holds that a spec which is accepted can be handed out and read again.
func FuzzSpec(f *testing.F) {
	for _, question := range []string{
		"kind: formula, function: F, params: [x, {v: vector}], cases: [&c {x: 1/3, v: [1, x]}, {<<: *c, x: 2, hidden: true}]",
		"kind: sampler, function: f, target: {mixture: [{weight: 1, family: normal, mu: 0, sigma: 1}]}, draws: [{beta: [1, 2]}]",
		"kind: sampler, function: F, views: ['x[1]'], target: {mean: [0], covariance: [[1]]}",
		"kind: rejection, function: F, target: {density: x, support: [0, 1]}, proposal: {family: uniform, min: 0, max: 1}",
		"kind: estimator, function: F, truth: pi, plain: G, mistakes: [{centre: 1, hint: a}]",
		"kind: chain, function: F, target: {stationary: [[0, 1], [1, 0]]}",
		"kind: manual, notes: a",
	} {
		f.Add("version: 1\nquestions: [{id: q, marks: 1, " + question + "}]")
	}
	read := func(text []byte) (course.Specs, error) {
		specs, _, err := course.ReadSpecs(fstest.MapFS{"specs/a.yaml": {Data: text}}, "")
		return specs, err
	}
	f.Fuzz(func(t *testing.T, text string) {
		specs, err := read([]byte(text))
		if err != nil {
			return
		}
		public, err := specs[0].Public()
		require.NoError(t, err)
		again, err := read(public)
		require.NoError(t, err, string(public))
		require.Equal(t, specs.IDs(), again.IDs())
	})
}
