package proc

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/assert"
)

// A fakeGauge gives the CPU seconds at each reading.
type fakeGauge struct {
	readings int
	seconds  func(reading int) (float64, error)
}

func (g *fakeGauge) Times() (*cpu.TimesStat, error) {
	g.readings++
	user, err := g.seconds(g.readings)
	return &cpu.TimesStat{User: user}, err
}

func (*fakeGauge) MemoryInfo() (*process.MemoryInfoStat, error) {
	return &process.MemoryInfoStat{}, nil
}

func (*fakeGauge) Status() ([]string, error) { return []string{process.Running}, nil }

func TestOnlyMeasuredTimeIsHeldAgainstAChild(t *testing.T) {
	for name, c := range map[string]struct {
		seconds func(int) (float64, error)
		want    error
	}{
		"busy":             {func(k int) (float64, error) { return float64(k), nil }, ErrTime},
		"always 0":         {func(int) (float64, error) { return 0, nil }, ErrUnmeasured},
		"unreadable":       {func(int) (float64, error) { return 0, errors.ErrUnsupported }, ErrUnmeasured},
		"idle, at first 0": {func(k int) (float64, error) { return float64(min(k-1, 1) * 100), nil }, ErrUnmeasured},
	} {
		synctest.Test(t, func(t *testing.T) {
			err := new(Watchdog).watch(t.Context(), &fakeGauge{seconds: c.seconds}, Limits{CPU: 10 * time.Second})
			assert.ErrorIs(t, err, c.want, name)
		})
	}
}
