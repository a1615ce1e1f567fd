package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriteLeavesNoDraftAndCreateOverwritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "a.txt")
	require.NoError(t, Write(path, []byte("one")))
	require.NoError(t, Write(path, []byte("two")))
	created, err := Create(path, []byte("three"))
	require.NoError(t, err)
	assert.False(t, created)

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "two", string(data))
	require.ErrorIs(t, Write(filepath.Dir(path), nil), ErrWrite)
	drafts, _ := filepath.Glob(filepath.Join(path, "../../.draft*"))
	assert.Empty(t, drafts)
	assert.Equal(t, filepath.Join(filepath.Dir(path), "a~2.txt"), FreeName(path))
}

func TestRewriteKeepsALinkAndItsPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need special rights")
	}
	file := filepath.Join(t.TempDir(), "marks.csv")
	link := filepath.Join(t.TempDir(), "link.csv")
	require.NoError(t, errors.Join(os.WriteFile(file, nil, 0o600), os.Symlink(file, link)))
	require.NoError(t, Rewrite(link, []byte("new")))
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.EqualValues(t, 3, info.Size())
	assert.EqualValues(t, 0o600, info.Mode().Perm())
}

func TestDamageToASealedFileIsNeverReadAsData(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cache")
	want := []byte("what the model answer gave")
	require.NoError(t, WriteSealed(path, want))
	sealed, err := os.ReadFile(path)
	require.NoError(t, err)
	for i := range sealed {
		flipped := slices.Clone(sealed)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{sealed[:i], flipped} {
			require.NoError(t, os.WriteFile(path, damaged, 0o600))
			if got, err := ReadSealed(path); err == nil {
				assert.Equal(t, want, got, "byte %d", i)
			}
		}
	}
}

func TestPruneSparesTheNewestAndWhateverIsInUse(t *testing.T) {
	dir := t.TempDir()
	for name, hours := range map[string]time.Duration{"a": 1, "b": 2, "c": 30, "d": 40} {
		when := time.Now().Add(-hours * time.Hour)
		path := filepath.Join(dir, name)
		require.NoError(t, errors.Join(os.Mkdir(path, 0o700), os.Chtimes(path, when, when)))
	}
	left := func() []string {
		names, _ := fs.Glob(os.DirFS(dir), "*")
		return names
	}
	Prune(dir, 3, 0)
	assert.Equal(t, []string{"a", "b", "c"}, left())
	Touch(filepath.Join(dir, "c"))
	Prune(dir, 1, 90*time.Minute)
	assert.Equal(t, []string{"a", "c"}, left())
}
