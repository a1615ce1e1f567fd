package lms

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

var (
	blackboardName = regexp.MustCompile(`^([^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:_([^/]+)|\.txt)$`)
	receiptName    = regexp.MustCompile(`(?m)^\W*\p{L}+ ?: (.*) \((\S+)\)\s*$`)
)

// blackboardReader must split "<title>_<username>", where both may hold
// underscores. A receipt says which is which; failing one, the title is what
// every file shares.
func blackboardReader(entries []source.Entry) func(source.Entry) (upload, bool) {
	type person struct{ name, username string }
	receipts := map[string]person{}
	var shared []string
	title := ""
	for _, e := range entries {
		m := blackboardName.FindStringSubmatch(e.Path)
		if m == nil {
			continue
		}
		words := strings.Split(m[1], "_")
		if shared == nil {
			shared = words[:len(words)-1]
		}
		for len(shared) >= len(words) || !slices.Equal(shared, words[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
		if m[3] != "" {
			continue
		}
		if r := receiptName.FindStringSubmatch(beginning(e)); r != nil && strings.HasSuffix(m[1], "_"+r[2]) {
			receipts[m[1]], title = person{r[1], r[2]}, strings.TrimSuffix(m[1], r[2])
		}
	}
	title = cmp.Or(title, strings.Join(shared, "_")+"_")
	return func(e source.Entry) (upload, bool) {
		m := blackboardName.FindStringSubmatch(e.Path)
		if m == nil {
			return upload{}, false
		}
		username := strings.TrimPrefix(m[1], title)
		who := cmp.Or(receipts[m[1]], person{username, username})
		e.Path = cmp.Or(m[3], "/") // the receipt is no part of the work
		return upload{Entry: e, id: who.username, name: who.name, key: who.username, attempt: m[2]}, true
	}
}

// beginning is the start of a file, or as much of it as can be read.
func beginning(e source.Entry) string {
	if e.Open == nil {
		return ""
	}
	r, err := e.Open()
	if err != nil {
		return ""
	}
	defer r.Close()
	data, _ := io.ReadAll(io.LimitReader(r, 1024))
	return string(data)
}
