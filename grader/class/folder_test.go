package class

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARecordCannotLeadOutOfItsFolder(t *testing.T) {
	t.Parallel()
	read := func(student string) error {
		dir := t.TempDir()
		text := `{"version": 1, "files": {}, "students": [` + student + `]}`
		require.NoError(t, os.WriteFile(filepath.Join(dir, recordFile), []byte(text), 0o600))
		_, err := readRecord(dir)
		return err
	}
	require.NoError(t, read(`{"folder": "a", "withdrawn": "a~2"}`))
	for _, student := range []string{
		`null`,
		`{"folder": ""}`,
		`{"folder": "."}`,
		`{"folder": "../a"}`,
		`{"folder": "/a"}`,
		`{"folder": "a/b"}`,
		`{"folder": "a", "withdrawn": "../../a"}`,
	} {
		assert.ErrorContains(t, read(student), "is damaged", student)
	}
}
