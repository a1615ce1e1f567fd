package spec

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"mcgrade"
	"mcgrade/grader/dist"
)

type schemaNode struct {
	Properties map[string]schemaNode
	Defs       map[string]schemaNode `json:"$defs"`
	Items      *schemaNode
	OneOf      []schemaNode
	Const      json.RawMessage
}

func (n schemaNode) keys() []string { return slices.Collect(maps.Keys(n.Properties)) }

func TestSchemaAndManualHaveEveryKey(t *testing.T) {
	var schema schemaNode
	require.NoError(t, json.Unmarshal(mcgrade.Schema, &schema))
	manual, err := os.ReadFile("../../docs/specs.md")
	require.NoError(t, err)
	same := func(keys []string, n schemaNode) {
		t.Helper()
		assert.ElementsMatch(t, keys, n.keys())
		for _, key := range keys {
			assert.True(t, bytes.Contains(manual, []byte("`"+key+"`")), "docs/specs.md lacks %s", key)
		}
	}
	same(assignmentKeys, schema)
	same(toleranceKeys, schema.Defs["tolerance"])
	for kind, keys := range questionKeys {
		question := schema.Defs[string(kind)]
		if same(keys, question); kind != Manual {
			same(caseKeys(kind), *question.Properties["cases"].Items)
			same(append([]string{"hint", "remark"}, mistakeSigns[kind]...), *question.Properties["mistakes"].Items)
		}
	}
	for i, family := range dist.Families {
		law, keys := schema.Defs["law"].OneOf[i], []string{"family", "truncate", "weight"}
		for _, p := range family.Params {
			keys = append(keys, p.Name)
		}
		same(keys, law)
		assert.Equal(t, `"`+family.Name+`"`, string(law.Properties["family"].Const))
	}
}

func TestSchemaAdmitsOurSpecsAndNotTypos(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/spec.schema.json")
	require.NoError(t, err)
	validate := func(text string) error {
		var document any
		require.NoError(t, yaml.Unmarshal([]byte(text), &document))
		return schema.Validate(document)
	}
	files, err := filepath.Glob("../../specs/*.yaml")
	require.NoError(t, err)
	for _, file := range append(files, "../handout/files/starter/specs/week1.yaml", "../mark/testdata/targets/specs/targets.yaml") {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.NoError(t, validate(string(text)), file)
		assert.Error(t, validate(strings.Replace(string(text), "family:", "famly:", 1)), file)
	}
}
