package main

import (
	"archive/zip"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFeedbackGoesOnlyToItsOwners(t *testing.T) {
	t.Parallel()
	const worksheet = "Identifier,Full name,Username,Group,Grade,Maximum grade\nParticipant 7,Ada,ada,Owls,,10\nParticipant 8,Bea,bea,Larks,,10\n"
	add := []string{"--add", "bea=b.go", "--gradebook", "sheet.csv"}
	for name, c := range map[string]struct {
		folders, flags, want []string
		worksheet            string
	}{
		"folders": {folders: []string{"ada", "bea"}, want: []string{"ada", "bea"}},
		"Moodle":  {folders: []string{"Ada_7_assignsubmission_file_"}, want: []string{"Ada_7_assignsubmission_file"}},
		"a group keeps its own number, whatever its members' are": {
			folders: []string{"Larks_7_assignsubmission_file"}, flags: []string{"--gradebook", "sheet.csv"}, worksheet: worksheet,
			want: []string{"Larks_7_assignsubmission_file"},
		},
		"added work takes its number from the worksheet": {
			folders: []string{"Ada_7_assignsubmission_file"}, flags: add, worksheet: strings.Replace(worksheet, "Group", "Town", 1),
			want: []string{"Ada_7_assignsubmission_file", "bea_8_assignsubmission_file"},
		},
		"but not where that would be taken for a group's": {
			folders: []string{"Owls_8_assignsubmission_file"}, flags: add, worksheet: worksheet,
			want: []string{"bea", "Owls_8_assignsubmission_file"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, write(filepath.Join(dir, "sheet.csv"), []byte(c.worksheet)))
			require.NoError(t, write(filepath.Join(dir, "b.go"), []byte("func One() float64 { return 1 }")))
			for _, folder := range c.folders {
				require.NoError(t, write(filepath.Join(dir, "class", folder, "a.go"), []byte("func One() float64 { return 1 }")))
			}
			mark := []string{"grade", "class", "class", "--only", "a", "--course", filepath.Join(repository, "cmd/grade/testdata/tiny")}
			run(t, dir, append(mark, c.flags...)...)
			run(t, dir, mark...) // what a worksheet told is remembered
			archive, err := zip.OpenReader(filepath.Join(dir, "reports/feedback.zip"))
			require.NoError(t, err)
			defer archive.Close()
			require.Len(t, archive.File, len(c.want))
			for i, f := range archive.File {
				assert.Equal(t, c.want[i]+"/report.html", f.Name)
			}
		})
	}
}
