package main

import (
	"archive/zip"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFeedbackGoesOnlyToItsOwners(t *testing.T) {
	t.Parallel()
	const worksheet = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 7,Ada,Owls,,10\nParticipant 8,Bea,Larks,,10\nParticipant 9,Cy,Larks,,10\n"
	for name, c := range map[string]struct{ folders, flags, want []string }{
		"folders": {folders: []string{"ada", "bea"}, want: []string{"ada", "bea"}},
		"Moodle":  {folders: []string{"Ada_7_assignsubmission_file_"}, want: []string{"Ada_7_assignsubmission_file"}},
		"a group": {folders: []string{"Group B_7_assignsubmission_file"}, want: []string{"Group B_7"}},
		"a group and its worksheet": {
			folders: []string{"Larks_7_assignsubmission_file"}, flags: []string{"--gradebook", "sheet.csv"},
			want: []string{"Bea_8_assignsubmission_file", "Cy_9_assignsubmission_file"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, write(filepath.Join(dir, "sheet.csv"), []byte(worksheet)))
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
