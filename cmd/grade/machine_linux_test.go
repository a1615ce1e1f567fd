package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// Where memory cannot be made executable, wazero would interpret unless told
// not to. The test runs itself again, since the setting cannot be undone.
func TestAMachineThatCannotCompileMarksNobody(t *testing.T) {
	const inChild = "MCGRADE_TEST_NO_EXEC"
	if os.Getenv(inChild) == "" {
		t.Parallel()
		out, err := command(".", []string{inChild + "=1"}, os.Args[0], "-test.run", t.Name()).CombinedOutput()
		require.NoError(t, err, "%s", out)
		return
	}
	if err := unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0); err != nil {
		t.Skip("it takes Linux 6.3:", err)
	}
	dir := t.TempDir()
	testdata := filepath.Join(repository, "cmd/grade/testdata")
	out, err := command(dir, nil, "grade", filepath.Join(testdata, "answers/right.go"), "--course", filepath.Join(testdata, "tiny")).CombinedOutput()
	var exit *exec.ExitError
	require.ErrorAs(t, err, &exit, "%s", out)
	assert.Equal(t, 2, exit.ExitCode())
	assert.Contains(t, string(out), "executable memory")
	assert.NoDirExists(t, filepath.Join(dir, "reports"))
}
