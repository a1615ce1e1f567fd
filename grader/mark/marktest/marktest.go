// Package marktest sets up tests that mark through the real toolchains and sandboxes.
package marktest

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"mcgrade/grader/course"
	"mcgrade/grader/mark"
)

// Main runs a package's tests with a cache of their own.
func Main(m *testing.M) {
	course.ServeIfChild()
	cache, err := os.MkdirTemp("", "mcgrade-test")
	if err != nil || os.Setenv("MCGRADE_CACHE", cache) != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

// Marker is one for the course in dir, or for the built-in one.
func Marker(t *testing.T, dir string, only ...string) *mark.Marker {
	t.Helper()
	c, err := course.Load(dir)
	require.NoError(t, err)
	m, err := mark.New(t.Context(), c, mark.Options{Only: only, Jobs: 2, Announce: func(string) {}})
	require.NoError(t, err)
	return m
}
