// Package pull finds the submission that a pull request changes. It reads the
// head's files from git's objects, so nothing of the head is ever checked out.
package pull

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"mcgrade/grader/source"
)

// Submission reads a folder as it is at a commit.
func Submission(ctx context.Context, commit, folder string) (source.Submission, error) {
	out, err := git(ctx, "--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit, folder+"/")
	if err != nil {
		return source.Submission{}, err
	}
	var entries []source.Entry
	for _, line := range fields(out) {
		about, path, _ := strings.Cut(line, "\t")
		e := source.Entry{Path: strings.TrimPrefix(path, folder+"/")}
		// Other modes are links and submodules.
		if mode, object, _ := strings.Cut(about, " blob "); strings.HasPrefix(mode, "100") {
			e.Open = func() (io.ReadCloser, error) { return openBlob(ctx, object) }
		}
		entries = append(entries, e)
	}
	return source.Collect(entries)
}

// A blob streams an object, so that a huge one is read only as far as the limit.
type blob struct {
	io.Reader
	cmd   *exec.Cmd
	ended bool
}

func openBlob(ctx context.Context, object string) (io.ReadCloser, error) {
	cmd := exec.CommandContext(ctx, "git", "cat-file", "blob", object)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &blob{Reader: stdout, cmd: cmd}, cmd.Start()
}

func (b *blob) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.ended = err != nil
	return n, err
}

func (b *blob) Close() error {
	if b.ended {
		return b.cmd.Wait()
	}
	_ = b.cmd.Process.Kill()
	_ = b.cmd.Wait()
	return nil
}

func git(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git: %w: %s\n  hint: run this in a full clone that has both commits", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

func fields(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}
