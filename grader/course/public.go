package course

import (
	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/spec"
)

// Public returns the spec as students may see it: without hidden cases, secret
// values, the marker's notes, or comments, which might speak of any of them. It
// says how many cases it withholds, so that the visible ones keep their thresholds.
func (a *Assignment) Public() ([]byte, error) {
	top := spec.Parse(a.ID, a.Source, nil).Top.Copy()
	for i, n := range top.Peek("questions").List() {
		q := a.Questions[i]
		n.Remove("notes")
		n.Remove("withheld")
		cases := n.Peek("cases")
		cases.RemoveItems(func(c spec.Node) bool { return c.Peek("hidden").Flag() })
		for _, holder := range append(cases.List(), n) {
			for _, key := range q.Secrets {
				holder.Remove(key)
			}
		}
		if hidden := q.Hidden(); hidden > 0 {
			n.Set("withheld", float64(hidden))
		}
	}
	// The default depends on how many specs there are, and fewer may be handed out.
	top.Set(falseFail.Name, a.FalseFail)
	return top.YAML()
}

// PublicData returns the data files as students may see them: with only the
// columns that visible cases read, as another may be a hidden case's.
func (s Specs) PublicData() (map[string][]byte, error) {
	tables := map[string]sheet.Table{}
	for _, q := range s.Questions() {
		for _, c := range q.Cases {
			if !c.Hidden {
				addExtracts(tables, c.Data)
			}
		}
	}
	files := map[string][]byte{}
	for name, table := range tables {
		var err error
		files[name], err = table.CSV()
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func addExtracts(tables map[string]sheet.Table, extracts []spec.Extract) {
	for _, e := range extracts {
		table, begun := tables[e.File]
		if begun && !e.Whole {
			table.Join(e.Table)
		} else {
			table = e.Table
		}
		tables[e.File] = table
	}
}
