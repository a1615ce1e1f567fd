package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAKilledClassResumesToTheSameResult(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, "grade", "init", "course")
	for i := range 6 {
		work := strings.Replace(read(t, dir, "course/reference/week1.go"), "4 / math.Pi", fmt.Sprint(1.26+0.01*float64(i)), 1)
		require.NoError(t, write(filepath.Join(dir, "class", fmt.Sprint("s", i), "a.go"), []byte(work)))
	}
	mark := []string{"grade", "class", "class", "--course", "course", "--out"}
	start := time.Now()
	run(t, dir, append(mark, "unbroken")...)
	whole := time.Since(start)
	moments := rand.New(rand.NewPCG(1, 1))
	for range 5 {
		cmd := command(dir, nil, append(mark, "broken")...)
		require.NoError(t, cmd.Start())
		time.Sleep(time.Duration(moments.Float64() * float64(whole) / 2))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	run(t, dir, append(mark, "broken")...)
	assert.NoFileExists(t, filepath.Join(dir, "broken/s0/report-edited.html"))
	for _, file := range []string{"marks.csv", "index.html", "s0/report.json", "s5/report.html"} {
		assert.Equal(t, read(t, dir, "unbroken", file), read(t, dir, "broken", file), file)
	}
}

func TestNoChildOutlivesAKilledGrader(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.go"), []byte("func BestLambda() float64 { for {} }"), 0o600))
	cmd := command(dir, nil, "grade", "a.go", "--only", "sheet3/q6b")
	require.NoError(t, cmd.Start())
	var worker *process.Process
	require.Eventually(t, func() bool {
		children, _ := (&process.Process{Pid: int32(cmd.Process.Pid)}).Children()
		return slices.ContainsFunc(children, func(child *process.Process) bool {
			name, _ := child.Name()
			times, err := child.Times()
			worker = child
			return strings.HasPrefix(name, "grade") && err == nil && times.User > 2.5
		})
	}, 5*time.Minute, 100*time.Millisecond)
	require.NoError(t, cmd.Process.Kill())
	_ = cmd.Wait()
	assert.Eventually(t, func() bool {
		running, _ := worker.IsRunning()
		status, _ := worker.Status()
		return !running || slices.Contains(status, process.Zombie)
	}, time.Minute, 50*time.Millisecond)
}
