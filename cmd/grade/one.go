package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/term"

	"mcgrade/grader/lms"
	"mcgrade/grader/mark"
	"mcgrade/grader/page"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

var formats = []string{"text", "json", "markdown", "junit", "github", "gradescope"}

func (o *options) markPath(ctx context.Context, path string) error {
	submission, err := source.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no submission at %s\n  hint: give a folder, a zip or a .go file; grade --help lists the other commands", path)
	}
	absolute, absErr := filepath.Abs(path)
	info, statErr := os.Stat(path)
	if err := errors.Join(err, absErr, statErr); err != nil {
		return err
	}
	student, folder := filepath.Base(absolute), path
	if !info.IsDir() {
		student, folder = strings.TrimSuffix(student, filepath.Ext(student)), filepath.Dir(path)
	}
	request := mark.Request{Student: student, Submission: submission, Command: o.command(programName(), path, o.course)}
	if o.format == "gradescope" {
		request.Command = o.studentsCommand()
	}
	return o.markOne(ctx, request, filepath.ToSlash(folder))
}

// markOne marks a submission whose files are in the given folder, and reports on it.
func (o *options) markOne(ctx context.Context, request mark.Request, folder string) error {
	p := newProgress("marking", false)
	defer p.close()
	marker, err := o.marker(ctx, p)
	if err != nil {
		return err
	}
	request.Seed, request.Jobs, request.ShowHidden, request.Progress = o.seed, o.jobs, o.showHidden, p.step
	r, err := marker.Mark(ctx, request)
	if err != nil {
		return err
	}
	dir := filepath.Join(o.out, lms.FolderName(r.Student))
	if err := page.Save(dir, r); err != nil {
		return err
	}
	p.close()
	output, err := o.render(r, dir, folder)
	if err != nil {
		return err
	}
	if _, err := os.Stdout.Write(output); err != nil {
		return err
	}
	if r.Percent() < o.minScore {
		return errUnderMinimum
	}
	return nil
}

func (o *options) render(r *report.Report, dir, folder string) ([]byte, error) {
	switch o.format {
	case "json":
		return r.JSON()
	case "markdown":
		return r.Markdown(), nil
	case "junit":
		return r.JUnit()
	case "gradescope":
		return r.Gradescope()
	case "github":
		return r.GitHub(folder), addToJobSummary(r.Markdown())
	}
	return fmt.Appendf(r.Text(inColour()), "Full report: %s\n", report.Plain(filepath.Join(dir, page.HTMLFile))), nil
}

func inColour() bool {
	// Windows Terminal reads colour codes unasked, and the old console does not.
	capable := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return capable && os.Getenv("NO_COLOR") == "" && term.IsTerminal(int(os.Stdout.Fd()))
}

func addToJobSummary(markdown []byte) error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(markdown)
	return errors.Join(err, f.Close())
}
