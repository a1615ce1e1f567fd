package class

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"mcgrade/grader/disk"
	"mcgrade/grader/lms"
	"mcgrade/grader/mark"
	"mcgrade/grader/page"
	"mcgrade/grader/report"
)

const recordFile = "marking.cache"

// A record lets a later run reuse a marking. It is written after the reports
// that it vouches for, and one that cannot be read is simply made again.
type record struct {
	Inputs string         // all that the automatic marks depend on
	Report *report.Report // before any manual mark
	Manual string         // the manual marks that the written reports include
	Files  [sha256.Size]byte
}

// settle brings a student's folder up to date, marking only if it must.
func (r *run) settle(ctx context.Context, s lms.Student) (summary *report.Summary, fresh bool, err error) {
	defer mark.Contain(&err)
	dir := filepath.Join(r.Out, s.ID)
	submission, readErr := r.download.Submission(s)
	inputs := fmt.Sprintf("%s %q %d %q %q %s", r.marker.Identity(), r.marker.Only, r.Seed, r.Command, s.ID, submission.Digest())
	kept := readRecord(dir)
	if fresh = readErr != nil || kept.Inputs != inputs; fresh {
		// The old mark goes first, so that it cannot outlast an interruption.
		if err := remove(filepath.Join(dir, recordFile), filepath.Join(dir, page.JSONFile), filepath.Join(dir, page.HTMLFile)); err != nil {
			return nil, true, err
		}
		if readErr != nil {
			return nil, true, readErr
		}
		kept = record{Inputs: inputs}
		kept.Report, err = r.marker.Mark(ctx, mark.Request{Student: s.ID, Submission: submission, Seed: r.Seed, Jobs: 1, Command: r.Command})
		if err != nil {
			return nil, true, err
		}
	}
	final, manual := r.manual.apply(s.ID, kept.Report)
	if fresh || manual != kept.Manual || digestReports(dir) != kept.Files {
		if err := page.Save(dir, final); err != nil {
			return nil, fresh, err
		}
		kept.Manual, kept.Files = manual, digestReports(dir)
		if err := writeRecord(dir, kept); err != nil {
			return nil, fresh, err
		}
	}
	return final.Summary(), fresh, nil
}

func digestReports(dir string) (sum [sha256.Size]byte) {
	h := sha256.New()
	for _, name := range []string{page.JSONFile, page.HTMLFile} {
		// A file that cannot be read changes the digest, and so is written again.
		data, _ := os.ReadFile(filepath.Join(dir, name))
		h.Write(data)
	}
	return [sha256.Size]byte(h.Sum(nil))
}

func readRecord(dir string) record {
	data, err := os.ReadFile(filepath.Join(dir, recordFile))
	if err != nil {
		return record{}
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return record{}
	}
	var kept record
	// Reading to the end verifies the checksum.
	if data, err = io.ReadAll(unzipped); err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) != nil {
		return record{}
	}
	// Gob does not keep an empty list apart from none, and JSON does.
	for i := range kept.Report.Questions {
		q := &kept.Report.Questions[i]
		q.Checks = append([]report.Check{}, q.Checks...)
	}
	return kept
}

func writeRecord(dir string, kept record) error {
	var out bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	if err != nil {
		return err
	}
	if err := errors.Join(gob.NewEncoder(zipped).Encode(kept), zipped.Close()); err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, recordFile), out.Bytes())
}

// WithdrawnFolder holds the reports of students who have left the download. No
// student's own folder starts with an underscore.
const WithdrawnFolder = "_withdrawn"

// retire removes the totals of the last run, and sets aside the folders of
// students who have left the download. It returns who they were.
func (r *run) retire() ([]string, error) {
	folders, err := os.ReadDir(r.Out)
	if err != nil {
		return nil, err
	}
	var withdrawn []string
	for _, folder := range folders {
		id := folder.Name()
		if _, err := os.Stat(filepath.Join(r.Out, id, recordFile)); err != nil || slices.ContainsFunc(r.download.Students, func(s lms.Student) bool { return s.ID == id }) {
			continue
		}
		aside := filepath.Join(r.Out, WithdrawnFolder, id)
		if err := errors.Join(os.RemoveAll(aside), os.MkdirAll(filepath.Dir(aside), 0o777), os.Rename(filepath.Join(r.Out, id), aside)); err != nil {
			return nil, err
		}
		withdrawn = append(withdrawn, id)
	}
	return withdrawn, remove(filepath.Join(r.Out, MarksFile), filepath.Join(r.Out, PageFile), r.gradebookCopy(".csv"), r.gradebookCopy(".xls"))
}
