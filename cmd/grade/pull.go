package main

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcgrade/grader/mark"
	"mcgrade/grader/pull"
)

func newPullRequest() *cobra.Command {
	o := &options{}
	var association string
	cmd := &cobra.Command{
		Use:   "pull-request BASE HEAD",
		Short: "Mark the submission that a pull request changes",
		Long: `Mark the one folder under submissions/ that differs between two commits. Run it
in a checkout of BASE: only the student's source is read from HEAD.

A change to anything else fails, unless its author is a maintainer.`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			maintainer := slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, strings.ToUpper(association))
			return o.markPullRequest(cmd.Context(), args[0], args[1], maintainer)
		},
	}
	o.markingFlags(cmd, formats)
	cmd.Flags().StringVar(&association, "author", "", "the author's `association` on GitHub; OWNER, MEMBER and COLLABORATOR are maintainers")
	return cmd
}

func (o *options) markPullRequest(ctx context.Context, base, head string, maintainer bool) error {
	change, err := pull.Between(ctx, base, head)
	switch {
	case err != nil:
		return err
	case len(change.Folders) == 1 && (maintainer || len(change.Others) == 0):
	case maintainer:
		fmt.Println("Nothing to mark: this is a maintainer's change, and not one submission.")
		return nil
	default:
		return o.refusePullRequest(change)
	}
	folder := change.Folders[0]
	submission, err := pull.Submission(ctx, head, folder)
	if err != nil {
		return err
	}
	return o.markOne(ctx, mark.Request{Student: path.Base(folder), Submission: submission, Command: o.command("grade", folder, o.course)}, folder)
}

func (o *options) refusePullRequest(change pull.Change) error {
	const rule = "a student's pull request must change one folder under submissions/, and nothing else"
	touched := slices.Concat(change.Others, change.Folders)
	refusal := fmt.Errorf("%s\n  it changes: %q\n  hint: undo the other changes and push again", rule, touched[:min(len(touched), 10)])
	if o.format != "github" {
		return refusal
	}
	fmt.Println("::error title=Not marked::" + rule)
	return errors.Join(refusal, addToJobSummary([]byte("# Not marked\n\nThis is because "+rule+". The log lists what it changes.\n")))
}
