package sheet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/internal/sheet"
)

func TestDataReadsAlikeHoweverItIsSaved(t *testing.T) {
	want := [][]float64{{1.125, 2}, {-3, 0.0004}}
	for how, text := range map[string]string{
		"plain":           "a,b\n1.125,2\n-3,4e-4\n",
		"no header":       "1.125,2\n-3,4e-4",
		"R":               "\"\",\"a\",\"b\"\n\"one\",1.125,2\n\"two\",-3,4e-04\n",
		"pandas":          ",0,1\n0,1.125,2\n1,-3,0.0004\n",
		"Excel":           "\ufeffTrial of 2026,,\r\n,,\r\nA,B,\r\n1.125,2,\r\n-3,4E-04,\r\n,,\r\n",
		"Excel in German": "a;b\r\n1,125;2\r\n-3;0,0004\r\n",
		"and no header":   "1,125;2\r\n-3;0,0004\r\n",
		"tabs":            "a\tb\r1.125\t2\r\r-3\t 0.0004\r",
	} {
		table, err := sheet.ReadTable("d.csv", []byte(text), nil)
		require.NoError(t, err, how)
		assert.Equal(t, want, table.Rows, how)
		clean, err := table.CSV()
		require.NoError(t, err)
		again, err := sheet.ReadTable("d.csv", clean, nil)
		require.NoError(t, err, how)
		assert.Equal(t, table, again, how)
	}
}

func TestAColumnIsFoundAmongWords(t *testing.T) {
	for _, text := range []string{"arm,Hours\nnew,1.5\nold,2\n", "Lifetimes\narm;hours\nnew;1,5\nold;2\n", "hours\n1,5\n2\n"} {
		table, err := sheet.ReadTable("d.csv", []byte(text), []string{"hours"})
		require.NoError(t, err, text)
		assert.Equal(t, [][]float64{{1.5}, {2}}, table.Rows, text)
	}
}

func TestDataIsNeverLostInSilence(t *testing.T) {
	for text, want := range map[string]string{
		"a\n1\nNA\n3\n":     `row 3: "NA" is not a number`,
		"a,b\n1,2\n3\n":     `row 3: "" is not a number`,
		"1,2\n3,4,5\n":      "row 2: it has more cells",
		"arm,a\nnew,1\n":    "not a table of numbers alone",
		"1,x\n2,3\n4,5\n":   "not a table of numbers alone",
		"a\n\"1,234\"\n2\n": "decimal comma or a thousands separator",
	} {
		_, err := sheet.ReadTable("d.csv", []byte(text), nil)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzReadTable(f *testing.F) {
	f.Add([]byte("Title\n,a,b\n1,2,3\n"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		table, err := sheet.ReadTable("d.csv", raw, nil)
		if err == nil {
			require.NotEmpty(t, table.Rows)
			require.NotEmpty(t, table.Rows[0])
		}
	})
}
