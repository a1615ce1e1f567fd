package source

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// An Entry is a file in a folder or a zip. Nothing is ever unpacked to disk, so
// no path can lead anywhere.
type Entry struct {
	// Path is relative and has forward slashes. That of a folder ends in one.
	Path string
	// Open is nil for a folder, a symbolic link or a device.
	Open func() (io.ReadCloser, error)
}

// Folder lists the tree at root, following no link within it. It stops with a
// [Refusal] after limit entries.
func Folder(root string, limit int) ([]Entry, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	err = filepath.WalkDir(root, func(name string, d fs.DirEntry, walkErr error) error {
		relative, err := filepath.Rel(root, name)
		if err != nil || name == root {
			return errors.Join(err, walkErr)
		}
		e := Entry{Path: tidy(filepath.ToSlash(relative))}
		switch {
		case walkErr != nil:
			// The error belongs to whoever owns this part of the tree.
			e.Path, e.Open = e.Path+"/unreadable.go", func() (io.ReadCloser, error) { return nil, walkErr }
		case d.IsDir() && Clutter(d.Name()):
			return filepath.SkipDir
		case d.IsDir():
			e.Path += "/"
		case d.Type().IsRegular():
			e = fileEntry(e.Path, name)
		}
		if entries = append(entries, e); len(entries) > limit {
			return tooManyEntries(limit)
		}
		return nil
	})
	return entries, err
}

func fileEntry(shown, name string) Entry {
	return Entry{shown, func() (io.ReadCloser, error) { return os.Open(name) }}
}

// Embedded lists the files under a folder of fsys.
func Embedded(fsys fs.FS, dir string) ([]Entry, error) {
	var entries []Entry
	err := fs.WalkDir(fsys, dir, func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			entries = append(entries, Entry{strings.TrimPrefix(name, dir+"/"), func() (io.ReadCloser, error) { return fsys.Open(name) }})
		}
		return err
	})
	return entries, err
}

// Zip lists an archive, in order of path.
func Zip(archive *zip.Reader) []Entry {
	entries := make([]Entry, len(archive.File))
	for i, f := range archive.File {
		name := strings.ReplaceAll(f.Name, `\`, "/")
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's other encoding
		}
		switch entries[i].Path = tidy(path.Clean("/" + name)[1:]); {
		case strings.HasSuffix(name, "/"):
			entries[i].Path += "/"
		case f.Mode().IsRegular():
			entries[i].Open = f.Open
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries
}

// tidy gives an accented name one spelling, whichever system wrote it.
func tidy(name string) string { return norm.NFC.String(strings.ToValidUTF8(name, "_")) }

// Clutter reports whether any part of a path is something that tools leave
// behind, and that is nobody's work.
func Clutter(name string) bool {
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		if strings.HasPrefix(part, ".") || slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, part) {
			return true
		}
	}
	return false
}

// Is reports whether the entry's name has the extension, in any letter case.
func (e Entry) Is(extension string) bool { return strings.EqualFold(path.Ext(e.Path), extension) }
