package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Zip lists an archive, in order of path.
func Zip(archive *zip.Reader) []Entry {
	entries := make([]Entry, len(archive.File))
	for i, f := range archive.File {
		name := f.Name
		if !utf8.ValidString(name) {
			// Windows' own zip tool writes names in the format's older encoding, and a student's name is their folder's.
			name, _ = charmap.CodePage437.NewDecoder().String(name)
		}
		entries[i] = member(name)
		if f.Mode().IsRegular() && !entries[i].IsFolder() {
			entries[i].Open = f.Open
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries
}

// member is the entry for a name in an archive, with no way out of it.
func member(name string) Entry {
	name = strings.ReplaceAll(name, `\`, "/")
	e := Entry{Path: path.Clean("/" + name)[1:]}
	if strings.HasSuffix(name, "/") {
		e.Path += "/"
	}
	return e
}

// unpack lists an archive that is in memory.
func (c *collector) unpack(data []byte, f format) ([]Entry, error) {
	packed := bytes.NewReader(data)
	switch f {
	case zipFormat:
		archive, err := zip.NewReader(packed, packed.Size())
		if err != nil {
			return nil, err
		}
		return Zip(archive), nil
	case gzipTarFormat:
		plain, err := gzip.NewReader(packed)
		if err != nil {
			return nil, err
		}
		return c.untar(plain)
	case bzipTarFormat:
		return c.untar(bzip2.NewReader(packed))
	default:
		return c.untar(packed)
	}
}

// untar reads every file into memory, since a tar can be read only in order.
func (c *collector) untar(stream io.Reader) ([]Entry, error) {
	// Headers can be as long as files, and pass through here unseen.
	archive := tar.NewReader(io.LimitReader(stream, 2*maxRead))
	var entries []Entry
	for len(entries) <= maxEntries {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		e := member(header.Name)
		switch header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
			e.Path += "/"
		case tar.TypeReg:
			data, err := c.readAll(archive, maxRead)
			if err != nil {
				return nil, err
			}
			e.Open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		}
		entries = append(entries, e)
	}
	return entries, nil
}
