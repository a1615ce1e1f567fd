package html

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/report"
)

// The files in a student's folder of reports.
const (
	HTMLFile = "report.html"
	JSONFile = "report.json"
)

// Save writes a student's page into dir, with the JSON beside it. It refuses if any is [Foreign].
func Save(dir string, r *report.Report) error {
	if err := RefuseForeign(dir); err != nil {
		return err
	}
	html, htmlErr := Student(r)
	data, jsonErr := r.JSON()
	if err := errors.Join(htmlErr, jsonErr); err != nil {
		return err
	}
	if err := disk.Write(filepath.Join(dir, HTMLFile), append(html, seal(html)...)); err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, JSONFile), data)
}

// seal ends a page, so that we know it again for as long as nobody has changed it.
func seal(html []byte) []byte { return fmt.Appendf(nil, "<!-- mcgrade %x -->\n", sha256.Sum256(html)) }

// unsealed is the end of a page from release 0.1.0.
var unsealed = regexp.MustCompile(`, grader 0\.1\.0&#43;\w+</footer>\n</html>\s*$`)

func isOurPage(data []byte) bool {
	end := max(len(data)-len(seal(nil)), 0)
	return bytes.Equal(data[end:], seal(data[:end])) || unsealed.Match(data[max(len(data)-100, 0):])
}

func isOurJSON(data []byte) bool {
	var r struct {
		Grader, Course string
		Version        int
	}
	return json.Unmarshal(data, &r) == nil && r.Version > 0 && r.Grader != "" && r.Course != ""
}

// Foreign lists the paths in dir that have a report's name, but are not as we wrote them.
func Foreign(dir string) []string {
	var foreign []string
	check := func(name string, isOurs func([]byte) bool) {
		path := filepath.Join(dir, name)
		if data, _ := os.ReadFile(path); disk.Exists(path) && !isOurs(data) {
			foreign = append(foreign, path)
		}
	}
	check(HTMLFile, isOurPage)
	check(JSONFile, isOurJSON)
	return foreign
}

// RefuseForeign is an error if a report in dir would overwrite somebody's file.
func RefuseForeign(dir string) error {
	if foreign := Foreign(dir); len(foreign) > 0 {
		return disk.NotOurs(foreign[0])
	}
	return nil
}
