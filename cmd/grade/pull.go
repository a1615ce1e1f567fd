package main

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/spf13/cobra"

	"mcgrade/grader/mark"
	"mcgrade/grader/source/pull"
)

func newPullRequest() *cobra.Command {
	o := &options{}
	var request pull.Request
	cmd := &cobra.Command{
		Use:   "pull-request BASE HEAD",
		Short: "Mark the submission that a pull request changes",
		Long: `Mark the one folder under submissions/ that differs between two commits. Run it
in a checkout of BASE: only the student's source is read from HEAD.

A student may change their own folder and nothing else. Staff are the
repository's owner, and the logins that ` + pull.StaffFile + ` lists at BASE.`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Base = args[0]
			request.Head = args[1]
			o.seedGiven = cmd.Flags().Changed("seed")
			return o.markPullRequest(cmd.Context(), request)
		},
	}
	o.markingFlags(cmd, formats)
	flags := cmd.Flags()
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of every random stream")
	flags.StringVar(&request.Login, "login", "", "the GitHub `login` of the pull request's author")
	flags.StringVar(&request.Owner, "owner", "", "the `login` of the repository's owner")
	// Workflows that were handed out pass this, and build the newest grader.
	flags.String("author", "", "")
	cobra.CheckErr(flags.MarkDeprecated("author", "and is ignored, as it does not tell staff from students; give --login"))
	return cmd
}

func (o *options) markPullRequest(ctx context.Context, request pull.Request) error {
	folder, err := request.Folder(ctx)
	if refusal, refused := errors.AsType[*pull.Refusal](err); refused && o.format == "github" {
		fmt.Println("::error title=Not marked::" + refusal.Rule)
		return errors.Join(err, addToJobSummary([]byte("# Not marked\n\nThis is because "+refusal.Rule+". The log lists what it changes.\n")))
	}
	if err != nil {
		return err
	}
	if folder == "" {
		const nothing = "Nothing to mark: this is not a change to one submission. Read it before you merge it."
		if o.format == "github" {
			fmt.Print("::warning title=Not marked::")
		}
		fmt.Println(nothing)
		return nil
	}
	submission, err := pull.Submission(ctx, request.Head, folder)
	if err != nil {
		return err
	}
	return o.markOne(ctx, mark.Request{
		Student:    path.Base(folder),
		Submission: submission,
		Command:    o.command("grade", folder, o.course),
	}, folder)
}
