package class

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"os"
	"time"

	"mcgrade/grader/report/html"
	"mcgrade/grader/source"
)

// feedbackSeal ends the zip, so that it is known for ours if the record is lost.
const feedbackSeal = "Written by mcgrade."

// feedback zips each student's page, under the folder that their system imports it from, or else their own.
func (l *ledger) feedback() ([]byte, error) {
	// Compressing is most of the work, so pages that are as they were are copied from the last zip.
	earlier := map[string]*zip.File{}
	if last, err := zip.OpenReader(l.folder.path(FeedbackFile)); err == nil {
		defer last.Close()
		for _, f := range last.File {
			earlier[f.Name] = f
		}
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range l.out.Members {
		if !m.hasReport {
			continue
		}
		page, err := os.ReadFile(l.folder.path(m.ID + "/" + html.HTMLFile))
		if err != nil {
			return nil, err
		}
		name := cmp.Or(m.FeedbackFolder, m.ID) + "/" + html.HTMLFile
		if err := addPage(archive, name, page, earlier[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.SetComment(feedbackSeal), archive.Close())
	return out.Bytes(), err
}

func addPage(archive *zip.Writer, name string, page []byte, earlier *zip.File) error {
	if earlier != nil && earlier.UncompressedSize64 == uint64(len(page)) && earlier.CRC32 == crc32.ChecksumIEEE(page) {
		return archive.Copy(earlier)
	}
	// One date for all, so that the same marks make the same zip.
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err == nil {
		_, err = w.Write(page)
	}
	return err
}

func (r *run) cautionOnFeedback() {
	if !r.download.System.ImportsFeedback() {
		return
	}
	var skipped []string
	for _, m := range r.out.Members {
		if m.hasReport && m.FeedbackFolder == "" {
			skipped = append(skipped, m.ID)
		}
	}
	if skipped != nil {
		r.notice("%s will skip these in %s, as their numbers there are not known: %s.", r.download.System.Name, FeedbackFile, source.Some(skipped))
	}
}
