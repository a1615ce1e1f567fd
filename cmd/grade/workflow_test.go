package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"mcgrade/grader/disk"
)

// script joins the shell steps of a workflow's job.
func script(t *testing.T, workflow, job string) string {
	t.Helper()
	var w struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	require.NoError(t, yaml.Unmarshal([]byte(read(t, workflow)), &w))
	var steps []string
	for _, step := range w.Jobs[job].Steps {
		steps = append(steps, step.Run)
	}
	return strings.Join(steps, "\n")
}

// A repo is a git repository in which pull requests are played out.
type repo struct {
	*testing.T
	dir, base, script string
}

func newRepo(t *testing.T, dir string) *repo {
	t.Helper()
	r := &repo{T: t, dir: dir, script: script(t, filepath.Join(dir, ".github/workflows/mark.yml"), "mark")}
	run(t, dir, "git", "init", "--quiet")
	r.base = r.commit()
	return r
}

func (r *repo) commit() string {
	run(r, r.dir, "git", "add", "--all")
	run(r, r.dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "--quiet", "--message=test")
	return strings.TrimSpace(run(r, r.dir, "git", "rev-parse", "HEAD"))
}

// pullRequest commits the files on top of the base, and runs the workflow's steps from there.
func (r *repo) pullRequest(author, temp string, files map[string]string) (log, summary string, err error) {
	run(r, r.dir, "git", "checkout", "--quiet", "--detach", r.base)
	for name, text := range files {
		require.NoError(r, disk.Write(filepath.Join(r.dir, name), []byte(text)))
	}
	path := filepath.Join(r.TempDir(), "summary")
	require.NoError(r, os.WriteFile(path, nil, 0o600))
	env := []string{"BASE=" + r.base, "HEAD=" + r.commit(), "AUTHOR=" + author, "RUNNER_TEMP=" + temp, "GITHUB_STEP_SUMMARY=" + path, "GRADER_REPOSITORY=a/b"}
	out, err := command(r.dir, env, "bash", "-ec", r.script).CombinedOutput()
	return string(out), read(r, path), err
}

// project copies what it takes to build the grader and run its workflows.
func project(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	run(t, repository, "bash", "-ec", `cp -R .github .gitignore go.* *.go cmd docs grader reference specs "$0"`, dir)
	return dir
}

func TestWorkflows(t *testing.T) {
	needsBash(t)
	t.Parallel()
	grader, temp := project(t), t.TempDir()
	const wrong = "package p\n\nfunc BestLambda() float64 { return 2 }\n"

	t.Run("the project's own", func(t *testing.T) {
		r := newRepo(t, grader)
		log, summary, err := r.pullRequest("NONE", temp, map[string]string{"submissions/dee/a.go": wrong, "submissions/dee/.gitattributes": "* export-ignore"})
		require.NoError(t, err, log)
		assert.Contains(t, log, "::error file=submissions/dee/a.go,line=3,title=sheet3/q6b 0/2::")
		assert.Contains(t, summary, "# Mark for `dee`")
		assert.FileExists(t, filepath.Join(grader, "reports/dee/report.html"))

		rigged := map[string]string{"submissions/dee/a.go": wrong, "specs/sheet3.yaml": strings.Replace(read(t, grader, "specs/sheet3.yaml"), "formula: 1e-3", "formula: 1", 1)}
		log, summary, err = r.pullRequest("CONTRIBUTOR", temp, rigged)
		require.Error(t, err)
		assert.Contains(t, log, `"specs/sheet3.yaml"`)
		assert.Contains(t, summary, "Not marked")

		log, _, err = r.pullRequest("OWNER", temp, rigged)
		require.NoError(t, err, log)
		assert.Contains(t, log, "sheet3/q6b 0/2", "the base's spec decides")

		log, _, err = r.pullRequest("NONE", temp, map[string]string{"submissions/dee/a.go": wrong, "submissions/eve/a.go": wrong})
		require.Error(t, err, log)
		log, _, err = r.pullRequest("MEMBER", temp, map[string]string{"README.md": "new"})
		require.NoError(t, err, log)
		assert.Contains(t, log, "Nothing to mark")
	})

	t.Run("the handout's", func(t *testing.T) {
		dir := t.TempDir()
		run(t, dir, "grade", "init", "course")
		run(t, dir, "grade", "handout", "students", "--course", "course")
		r := newRepo(t, filepath.Join(dir, "students"))
		require.NoError(t, disk.Write(filepath.Join(r.dir, ".git/info/exclude"), []byte(".mcgrade")))
		require.NoError(t, os.Symlink(grader, filepath.Join(r.dir, ".mcgrade")))
		log, summary, err := r.pullRequest("NONE", temp, map[string]string{"submissions/dee/a.go": read(t, dir, "course/reference/week1.go")})
		require.NoError(t, err, log)
		assert.Contains(t, summary, "**10/10 (100%)")
	})

	t.Run("shards", func(t *testing.T) {
		for _, name := range []string{"a", "b", "c"} {
			require.NoError(t, disk.Write(filepath.Join(grader, "class", name, "a.go"), []byte(wrong)))
		}
		require.NoError(t, os.RemoveAll(filepath.Join(grader, "reports")))
		workflow := filepath.Join(grader, ".github/workflows/class.yml")
		for _, shard := range []string{"1/2", "2/2"} {
			out, err := command(grader, []string{"DOWNLOAD=class", "SHARD=" + shard}, "bash", "-ec", script(t, workflow, "shard")).CombinedOutput()
			require.NoError(t, err, "%s", out)
		}
		out, err := command(grader, []string{"DOWNLOAD=class"}, "bash", "-ec", script(t, workflow, "combine")).CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.Contains(t, string(out), "Marked 3 of 3 students from folders; 3 unchanged")
	})
}

func TestGradescope(t *testing.T) {
	if _, err := exec.LookPath("unzip"); err != nil || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it takes unzip, and Linux on x86-64")
	}
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, "grade", "init", "course")
	run(t, dir, "grade", "gradescope", "autograder.zip", "--course", "course", "--seed", "9")
	run(t, dir, "unzip", "-q", "autograder.zip", "-d", "source")
	work := strings.Replace(read(t, dir, "course/reference/week1.go"), "4 / math.Pi", "2", 1)
	require.NoError(t, disk.Write(filepath.Join(dir, "submission/a.go"), []byte(work)))
	run(t, dir, "env", "AUTOGRADER_ROOT="+dir, "bash", "source/setup.sh")
	run(t, dir, "env", "AUTOGRADER_ROOT="+dir, "source/run_autograder")
	results := read(t, dir, "results/results.json")
	assert.Contains(t, results, `"score": 7.6,`)
	assert.Equal(t, run(t, dir, "grade", "submission", "--course", "source/course", "--seed", "9", "--format", "gradescope"), results)

	require.NoError(t, os.RemoveAll(filepath.Join(dir, "source/course/reference")))
	require.Error(t, command(dir, []string{"AUTOGRADER_ROOT=" + dir}, "source/run_autograder").Run())
	assert.Contains(t, read(t, dir, "results/results.json"), "The grader failed")
	assert.NotContains(t, read(t, dir, "results/results.json"), `"score"`)
}
