package page

import (
	"errors"
	"path/filepath"

	"mcgrade/grader/disk"
	"mcgrade/grader/report"
)

// The files in a student's folder of reports.
const (
	HTMLFile = "report.html"
	JSONFile = "report.json"
)

// Save writes a student's page into dir, with the JSON beside it.
func Save(dir string, r *report.Report) error {
	html, htmlErr := Student(r)
	data, jsonErr := r.JSON()
	if err := errors.Join(htmlErr, jsonErr); err != nil {
		return err
	}
	if err := disk.Write(filepath.Join(dir, HTMLFile), html); err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, JSONFile), data)
}
