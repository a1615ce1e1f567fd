package class

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// maxEntries is the most files and folders that a download may hold.
const maxEntries = 1_000_000

// list opens a download, which is a folder or a zip. If out is inside it, that is left out.
func list(download, out string) (entries []source.Entry, closer func(), err error) {
	info, err := os.Stat(download)
	if err != nil {
		return nil, nil, err
	}
	if !info.IsDir() {
		archive, err := zip.OpenReader(download)
		if err != nil {
			return nil, nil, fmt.Errorf("%s is neither a folder nor a zip: %w", download, err)
		}
		return source.Zip(&archive.Reader), func() { _ = archive.Close() }, nil
	}
	entries, err = source.Folder(download, maxEntries)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", download, err)
	}
	inside := relative(download, out)
	if inside == "." {
		return nil, nil, errors.New("the reports cannot go in the folder that is being marked\n  hint: give --out another folder")
	}
	entries = slices.DeleteFunc(entries, func(e source.Entry) bool { return strings.HasPrefix(e.Path, inside+"/") })
	return entries, func() {}, nil
}

// relative is the way from a folder to a path, with forward slashes. Between
// Windows drives there is none, and it is the absolute path.
func relative(from, to string) string {
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
		return path
	}
	way, err := filepath.Rel(resolve(from), resolve(to))
	if err != nil {
		way = resolve(to)
	}
	return filepath.ToSlash(way)
}
