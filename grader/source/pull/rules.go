package pull

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const root = "submissions/"

// StaffFile lists the logins of the staff, one to a line.
const StaffFile = ".github/staff.txt"

// A Request is a pull request.
type Request struct {
	Base, Head string
	// Login is its author's, and Owner the repository's. Either may be unknown.
	Login, Owner string
}

// A Refusal is a pull request that breaks a rule.
type Refusal struct {
	Rule    string
	Changes []string
	Hint    string
}

func (r *Refusal) Error() string {
	const most = 10
	return fmt.Sprintf("%s\n  it changes: %q\n  hint: %s", r.Rule, r.Changes[:min(len(r.Changes), most)], r.Hint)
}

// Folder returns the submission to mark, as in submissions/alice, or "" for a
// change that may be made and is no submission.
func (r Request) Folder(ctx context.Context) (string, error) {
	folders, others, err := r.changes(ctx)
	if err != nil {
		return "", err
	}
	staff, listed := r.staff(ctx)
	isStaff := r.Login != "" && slices.ContainsFunc(staff, func(login string) bool { return strings.EqualFold(login, r.Login) })
	inSubmissions := func(file string) bool { return strings.HasPrefix(strings.ToLower(file), root) }
	// Until the staff are listed, a change to the course may be a lecturer's.
	mayBeStaff := (!listed || r.Login == "") && len(folders) == 0 && !slices.ContainsFunc(others, inSubmissions)
	switch {
	case len(folders) == 1 && isStaff:
		return folders[0], nil
	case isStaff || mayBeStaff:
		return "", nil
	case len(folders) != 1 || len(others) > 0:
		return "", &Refusal{
			Rule:    "a student's pull request must change one folder under submissions/, and nothing else",
			Changes: slices.Concat(others, folders),
			Hint:    "undo the other changes and push again; staff are listed in " + StaffFile,
		}
	}
	return folders[0], r.checkOwner(ctx, folders[0])
}

// changes compares the head with the commit where it left the base.
func (r Request) changes(ctx context.Context) (folders, others []string, err error) {
	out, err := git(ctx, "diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", "--end-of-options", r.Base+"..."+r.Head, "--")
	for _, file := range fields(out) {
		rest, inside := strings.CutPrefix(file, root)
		student, _, inFolder := strings.Cut(rest, "/")
		if !inside || !inFolder {
			others = append(others, file)
		} else if !slices.Contains(folders, root+student) {
			folders = append(folders, root+student)
		}
	}
	return folders, others, err
}

func (r Request) staff(ctx context.Context) (logins []string, listed bool) {
	out, err := git(ctx, "show", "--end-of-options", r.Base+":"+StaffFile)
	for line := range strings.Lines(string(out)) {
		line, _, _ = strings.Cut(line, "#")
		logins = append(logins, strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t\r\n,@\ufeff", c) })...)
	}
	return append(logins, r.Owner), err == nil
}

// checkOwner refuses a change to a folder that has been merged, unless it is named after the author.
func (r Request) checkOwner(ctx context.Context, folder string) error {
	if r.Login == "" || strings.EqualFold(folder, root+r.Login) {
		return nil
	}
	out, err := git(ctx, "ls-tree", "--name-only", "-z", "--full-tree", "--end-of-options", r.Base, root)
	if !slices.ContainsFunc(fields(out), func(merged string) bool { return strings.EqualFold(merged, folder) }) {
		return err
	}
	return &Refusal{
		Rule:    "a student may change a folder that is already there only if it is named after their GitHub login",
		Changes: []string{folder},
		Hint:    "put your work in " + root + r.Login,
	}
}
