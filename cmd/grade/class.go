package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mcgrade/grader/class"
	"mcgrade/grader/page"
	"mcgrade/grader/report"
)

func newClass() *cobra.Command {
	o := &options{}
	var job class.Job
	var shard string
	cmd := &cobra.Command{
		Use:   "class FOLDER_OR_ZIP",
		Short: "Mark a whole class",
		Long: `Mark a folder that holds a folder or zip for each student, or a Canvas, Moodle
or Blackboard download. It writes each student's report, marks.csv, a class page
(index.html) and a sheet for manual marks (manual.csv).

Run it again after an interruption, a resubmission or filling in the sheet: only
what changed is marked again.`,
		Example: "  grade class download.zip --gradebook export.csv --column \"Lab 2\"",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if job.Shard, err = parseShard(shard); err != nil {
				return err
			}
			job.Download = args[0]
			return o.markClass(cmd.Context(), job)
		},
	}
	o.markingFlags(cmd, []string{"text", "json", "csv"})
	flags := cmd.Flags()
	flags.StringVar(&job.Manual, "manual", "", "the CSV `file` of manual marks (default: manual.csv among the reports)")
	flags.StringVar(&job.Gradebook, "gradebook", "", "your gradebook's exported `file`, to be copied with the marks filled in")
	flags.StringVar(&job.Column, "column", "", "the `title` of the gradebook's column, if it has several")
	flags.StringVar(&shard, "shard", "", "mark only part `k/n` of the class")
	cmd.MarkFlagsMutuallyExclusive("shard", "gradebook")
	return cmd
}

func parseShard(text string) (s class.Shard, err error) {
	if m := regexp.MustCompile(`^(\d{1,6})/(\d{1,6})$`).FindStringSubmatch(text); m != nil {
		s.K, _ = strconv.Atoi(m[1])
		s.N, _ = strconv.Atoi(m[2])
	}
	if text != "" && (s.K < 1 || s.K > s.N) {
		return s, fmt.Errorf("--shard cannot be %q\n  hint: give k/n with k from 1 to n, as in 2/4", text)
	}
	return s, nil
}

func (o *options) markClass(ctx context.Context, job class.Job) error {
	p := newProgress("marking the class", true)
	defer p.close()
	marker, err := o.marker(ctx, p)
	if err != nil {
		return err
	}
	job.Out, job.Seed, job.Progress, job.Command = o.out, o.seed, p.step, o.studentsCommand()
	out, err := class.Mark(ctx, marker, job)
	if err != nil {
		return err
	}
	p.close()
	if err := o.printClass(out); err != nil {
		return err
	}
	if len(out.Faults) > 0 {
		return errors.Join(append([]error{errors.New("some students were not marked, and have no mark rather than 0")}, out.Faults...)...)
	}
	if slices.ContainsFunc(out.Members, func(m page.Member) bool { return m.Summary.Percent() < o.minScore }) {
		return errUnderMinimum
	}
	return nil
}

func (o *options) printClass(out *class.Outcome) error {
	if o.format == "text" {
		_, err := os.Stdout.WriteString(describeClass(out, o.out))
		return err
	}
	fmt.Fprint(os.Stderr, describeClass(out, o.out))
	data, err := os.ReadFile(filepath.Join(o.out, class.MarksFile))
	if o.format == "json" {
		data, err = out.JSON()
	}
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(data)
	return err
}

func describeClass(out *class.Outcome, dir string) string {
	var b strings.Builder
	list := func(heading string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(&b, "%s (%d):\n", heading, len(names))
		}
		for _, name := range names {
			fmt.Fprintf(&b, "  - %s\n", report.Plain(name))
		}
	}
	var late []string
	awaiting, waiting := 0, 0
	for _, m := range out.Members {
		if m.Late {
			late = append(late, m.ID)
		}
		if m.Summary != nil && len(m.Summary.Awaiting()) > 0 {
			awaiting, waiting = awaiting+len(m.Summary.Awaiting()), waiting+1
		}
	}
	fmt.Fprintf(&b, "Marked %d of %d students from %s; %d unchanged since the last run.\n", len(out.Members)-len(out.Faults), len(out.Members), out.System, out.Reused)
	list("Late", late)
	list("Files that belong to nobody", out.Strays)
	list("No longer in the download, so moved to "+filepath.Join(dir, class.WithdrawnFolder), out.Withdrawn)
	if awaiting > 0 {
		fmt.Fprintf(&b, "Awaiting a person: %d answers of %d students. Fill in %s and run this again.\n", awaiting, waiting, out.Manual)
	}
	fmt.Fprintf(&b, "Marks: %s\nClass page: %s\n", filepath.Join(dir, class.MarksFile), filepath.Join(dir, class.PageFile))
	if g := out.Gradebook; g != nil {
		counted := "the automatic questions alone"
		if len(g.Written) > 0 {
			counted = "the automatic questions and " + strings.Join(g.Written, ", ")
		}
		fmt.Fprintf(&b, "Gradebook: %s has %d marks in %q, from %s.\n", g.Path, g.Filled, g.Column, counted)
		list("In the gradebook, with no submission", g.NoSubmission)
		list("With a submission, but not in the gradebook", g.NotEnrolled)
		list("Left as they were, as the match is ambiguous", g.Ambiguous)
		list("Left as they were, as they are excused", g.Excused)
		list("Left as they were, as their marking is unfinished", g.Unfinished)
	}
	return b.String()
}
