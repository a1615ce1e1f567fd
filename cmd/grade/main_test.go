package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

// repository is the project's root.
var repository string

// TestMain puts a real binary on the PATH, with a cache of its own.
func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "mcgrade-test")
	check(err)
	defer os.RemoveAll(scratch)
	repository, err = filepath.Abs("../..")
	check(err)
	if out, err := exec.Command("go", "build", "-o", scratch, ".").CombinedOutput(); err != nil {
		check(fmt.Errorf("%w: %s", err, out))
	}
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	check(err)
	check(os.Setenv("GOCACHE", string(bytes.TrimSpace(goCache))))
	check(os.Setenv("PATH", scratch+string(os.PathListSeparator)+os.Getenv("PATH")))
	check(os.Setenv("MCGRADE_CACHE", filepath.Join(scratch, "cache")))
	check(os.Unsetenv("GITHUB_STEP_SUMMARY"))
	m.Run()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func command(dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), env...)
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t testing.TB, dir string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := command(dir, nil, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%v\n%s%s", args, out, &stderr)
	return string(out)
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func needsBash(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the commands are written for a Unix shell")
	}
}

// write makes a file, and its folder if need be.
func write(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666))
}
