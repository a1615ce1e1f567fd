// Package source finds the Go files in whatever a student hands in.
package source

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a submission.
const (
	maxSource   = 1 << 20 // bytes of Go, in all
	maxFiles    = 200     // Go files
	maxEntries  = 20_000  // files and folders of any kind
	maxArchives = 64 << 20
	maxNesting  = 3 // zips within zips
)

// A File is one Go file, as UTF-8 with plain line feeds.
type File struct{ Name, Text string }

// A Position is a line of a student's file.
type Position struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (p Position) String() string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Submission is what will be marked.
type Submission struct {
	Files []File
	Notes []string // for the student, on what was left out
	// Refused says why there are no files although something was handed in.
	Refused Refusal
}

// A Refusal is a fault of the submission as a whole, and not of the grader.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func tooManyEntries(limit int) error {
	return Refusal(fmt.Sprintf("there are more than %d files and folders", limit))
}

// Digest identifies everything about s that can affect its report.
func (s Submission) Digest() string {
	h := sha256.New()
	_, _ = fmt.Fprintf(h, "%q %q %q", s.Files, s.Notes, s.Refused)
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Read takes the submission in a folder, a zip or a single file.
func Read(name string) (Submission, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Submission{}, err
	}
	if !info.IsDir() {
		return Collect([]Entry{fileEntry(tidy(filepath.Base(name)), name)})
	}
	entries, err := Folder(name, maxEntries)
	if err != nil {
		return refused(err)
	}
	return Collect(entries)
}

func refused(err error) (Submission, error) {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return Submission{Refused: refusal}, nil
	}
	return Submission{}, err
}

// Collect takes the submission that entries make up.
func Collect(entries []Entry) (Submission, error) {
	c := collector{sourceLeft: maxSource, archiveLeft: maxArchives}
	if err := c.collect(entries, 0); err != nil {
		return refused(err)
	}
	slices.SortStableFunc(c.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	s := Submission{Files: c.files}
	if len(c.links) > 0 {
		s.Notes = append(s.Notes, "Links are not followed: "+some(c.links)+".")
	}
	switch {
	case len(c.files) > 0:
	case slices.ContainsFunc(c.others, rFile.MatchString):
		s.Notes = append(s.Notes, "There is R here but no Go, and only .go files are marked. Found: "+some(c.others)+".")
	case len(c.others) > 0:
		s.Notes = append(s.Notes, "There is no Go file to mark. Found: "+some(c.others)+".")
	default:
		s.Notes = append(s.Notes, "The submission is empty: there is no Go file to mark.")
	}
	return s, nil
}

var (
	rFile = regexp.MustCompile(`(?i)\.(r|rmd|qmd)$`)
	// notAnswers is Go that is not the student's package: tests, dependencies, and a copy of the kit.
	notAnswers = regexp.MustCompile(`(?i)_test\.go$|(^|/)(vendor|testdata|grader/mc|grader/draw)/`)
	// setAside is how the go command lets a file be put out of the way.
	setAside = regexp.MustCompile(`(^|/)_`)
	ignored  = regexp.MustCompile(`(?m)^//go:build ignore\s*$`)
)

func some(names []string) string {
	if len(names) > 5 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:5], ", "), len(names)-5)
	}
	return strings.Join(names, ", ")
}

type collector struct {
	files                   []File
	others, links           []string
	entries                 int
	sourceLeft, archiveLeft int
}

func (c *collector) collect(entries []Entry, depth int) error {
	if c.entries += len(entries); c.entries > maxEntries {
		return tooManyEntries(maxEntries)
	}
	var plain, aside []File
	var archives []Entry
	for _, e := range entries {
		switch {
		case Clutter(e.Path) || strings.HasSuffix(e.Path, "/"):
		case e.Open == nil:
			c.links = append(c.links, e.Path)
		case e.Is(".zip"):
			archives = append(archives, e)
		case !e.Is(".go") || notAnswers.MatchString(e.Path):
			c.others = append(c.others, e.Path)
		case len(c.files)+len(plain)+len(aside) == maxFiles:
			return Refusal(fmt.Sprintf("there are more than %d Go files", maxFiles))
		default:
			f, err := c.goFile(e)
			if err != nil {
				return err
			}
			if setAside.MatchString(f.Name) || ignored.MatchString(f.Text) {
				aside = append(aside, f)
			} else {
				plain = append(plain, f)
			}
		}
	}
	// Beside plain Go files, a zip or a file set aside is an old version. Alone, it is the work.
	if c.files = append(c.files, plain...); len(plain) > 0 {
		return nil
	}
	c.files = append(c.files, aside...)
	for _, e := range archives {
		if err := c.archive(e, depth); err != nil {
			return err
		}
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (c *collector) goFile(e Entry) (File, error) {
	data, err := readWithin(e, &c.sourceLeft, Refusal(fmt.Sprintf("there is more than %d MiB of Go source", maxSource>>20)))
	if err != nil {
		return File{}, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return File{e.Path, lineEnds.Replace(string(text))}, err
}

func (c *collector) archive(e Entry, depth int) error {
	if depth == maxNesting {
		return Refusal(fmt.Sprintf("zips are nested more than %d deep", maxNesting))
	}
	data, err := readWithin(e, &c.archiveLeft, Refusal(fmt.Sprintf("there is more than %d MiB of zips", maxArchives>>20)))
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Refusal(path.Base(e.Path) + " is not a zip that can be opened")
	}
	if err := c.collect(Zip(archive), depth+1); err != nil {
		// The archive is in memory, so no error in reading it is the machine's.
		return Refusal(err.Error())
	}
	return nil
}

// readWithin reads an entry and takes its size from *left. Sizes that an
// archive declares are never trusted.
func readWithin(e Entry, left *int, tooLarge Refusal) ([]byte, error) {
	var data []byte
	r, err := e.Open()
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, int64(*left)+1))
		err = errors.Join(err, r.Close())
	}
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	if corrupt || errors.Is(err, zip.ErrChecksum) || errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("%s is damaged, or protected by a password: %w", e.Path, err)
	}
	if *left -= len(data); *left < 0 {
		return nil, tooLarge
	}
	return data, err
}
