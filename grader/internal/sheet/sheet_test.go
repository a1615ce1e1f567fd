package sheet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcgrade/grader/internal/sheet"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func underMark(rows []sheet.Row) int {
	return slices.IndexFunc(rows, func(r sheet.Row) bool { return r.Column("mark") >= 0 })
}

func TestOneCellChangesAndEveryOtherByteStays(t *testing.T) {
	for how, saved := range map[string]string{
		"plain":               "student,mark\nada,%s\n",
		"Excel":               "\ufeffMarks of 2026,\r\n,\r\nStudent,Mark\r\n\"Lovelace, Ada\",%s\r\n,\r\n",
		"Excel in German":     "student;mark;comment\r\nada;%s;gut, danke\r\n",
		"Excel for Macintosh": "student,mark\r\rada,%s\r",
		"tabs and quotes":     "\"student\"\t\"mark\"\n\"a\nda\"\t\"%s\"",
		"a long title":        strings.Repeat("A note\n", 50) + "student,mark\nada,%s",
	} {
		s, err := sheet.Parse("m.csv", fmt.Appendf(nil, saved, "1"), underMark)
		require.NoError(t, err, how)
		require.Len(t, s.Rows, 1, how)
		s.Set(s.Rows[0], s.Header.Column("mark"), "2")
		data, err := s.Bytes()
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprintf(saved, "2"), string(data), how)
	}
}

func TestAStudentsWordsNeverBecomeAFormula(t *testing.T) {
	for _, words := range []string{"=1+1", "+1", "-2 for lateness", "@x", "\t=1", "'=1"} {
		assert.Equal(t, "'"+words, sheet.Text(words))
		assert.Equal(t, words, sheet.Words(sheet.Text(words)))
	}
	assert.Equal(t, "'tis fine", sheet.Words(sheet.Text("'tis fine")))
}

// FuzzSet holds that setting a cell changes no other.
func FuzzSet(f *testing.F) {
	f.Add([]byte("Title\nstudent,mark,comment\n\"a,\nb\", 1,x\nbo\n"))
	f.Add([]byte("\xff\xfem\x00a\x00r\x00k\x00\n\x001\x00"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		s, err := sheet.Parse("m.csv", raw, underMark)
		if err != nil {
			return
		}
		column := s.Header.Column("mark")
		for _, r := range s.Rows {
			s.Set(r, column, "2.5")
		}
		data, err := s.Bytes()
		require.NoError(t, err)
		again, err := sheet.Parse("m.csv", data, underMark)
		require.NoError(t, err)
		require.Len(t, again.Rows, len(s.Rows))
		for i, r := range s.Rows {
			want := r.Cells(column + 1)
			want[column] = "2.5"
			require.Equal(t, want, again.Rows[i].Cells(0))
		}
	})
}
