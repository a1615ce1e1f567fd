package spec

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Public returns the spec as students may see it: without hidden cases, the
// marker's notes, or comments, which might speak of either. It says how many
// cases it withholds, so that the visible ones keep their thresholds.
func (a *Assignment) Public() ([]byte, error) {
	var d decoder
	top := plainCopy(d.parse(a.Source))
	for i, question := range peek(top, "questions").Content {
		remove(question, "notes")
		remove(question, "withheld")
		if cases := peek(question, "cases"); cases != nil {
			cases.Content = slices.DeleteFunc(cases.Content, func(c *yaml.Node) bool { return d.flag(peek(c, "hidden")) })
		}
		if hidden := a.Questions[i].Hidden(); hidden > 0 {
			add(question, "withheld", float64(hidden))
		}
	}
	// The default depends on how many specs there are, and fewer may be handed out.
	if peek(top, "false_fail") == nil {
		add(top, "false_fail", a.FalseFail)
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(top); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

// plainCopy copies a tree with its aliases written out and its comments dropped.
func plainCopy(n *yaml.Node) *yaml.Node {
	n = resolve(n)
	plain := &yaml.Node{Kind: n.Kind, Style: n.Style, Tag: n.Tag, Value: n.Value}
	for _, child := range n.Content {
		plain.Content = append(plain.Content, plainCopy(child))
	}
	return plain
}

func add(mapping *yaml.Node, key string, value float64) {
	mapping.Content = append(mapping.Content,
		&yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatFloat(value, 'g', -1, 64)})
}

func remove(mapping *yaml.Node, key string) {
	for i := 0; i < len(mapping.Content); i += 2 {
		if strings.EqualFold(mapping.Content[i].Value, key) {
			mapping.Content = slices.Delete(mapping.Content, i, i+2)
			return
		}
	}
}
