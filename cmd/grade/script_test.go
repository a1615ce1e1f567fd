package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/script. Each script has a copy of the course
// testdata/tiny, and answers to it in $RIGHT, $HALF, $WRONG and $ALL.
func TestScripts(t *testing.T) {
	testdata := filepath.Join(repository, "cmd/grade/testdata")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"GOCACHE", "MCGRADE_CACHE"} {
				env.Setenv(name, os.Getenv(name))
			}
			for _, name := range []string{"right", "half", "wrong", "all"} {
				env.Setenv(strings.ToUpper(name), filepath.Join(testdata, "answers", name+".go"))
			}
			env.Setenv("TESTDATA", testdata)
			env.Setenv("FULL_PATH", env.Getenv("PATH"))
			return os.CopyFS(filepath.Join(env.WorkDir, "tiny"), os.DirFS(filepath.Join(testdata, "tiny")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "put": put, "pack": pack, "seed": seed, "only": only},
	})
}

// "status N COMMAND..." is exec with an exact exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("want exit status %s, got %v", args[0], err)
	}
}

// "put FROM TO..." copies a file or a folder, making the folders on the way.
func put(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	for _, to := range args[1:] {
		if info.IsDir() {
			ts.Check(os.CopyFS(ts.MkAbs(to), os.DirFS(ts.MkAbs(args[0]))))
		} else {
			ts.Check(write(ts.MkAbs(to), []byte(ts.ReadFile(args[0]))))
		}
	}
}

// "pack ARCHIVE NAME FILE" writes a zip or a gzipped tar of one file.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	var out bytes.Buffer
	name := args[1]
	data := []byte(ts.ReadFile(args[2]))
	if strings.HasSuffix(args[0], ".zip") {
		archive := zip.NewWriter(&out)
		w, err := archive.Create(name)
		ts.Check(err)
		_, err = w.Write(data)
		ts.Check(err)
		ts.Check(archive.Close())
	} else {
		zipped := gzip.NewWriter(&out)
		archive := tar.NewWriter(zipped)
		ts.Check(archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(data))}))
		_, err := archive.Write(data)
		ts.Check(err)
		ts.Check(archive.Close())
		ts.Check(zipped.Close())
	}
	ts.Check(write(ts.MkAbs(args[0]), out.Bytes()))
}

// "seed FILE" sets $SEED to the one in a report.json.
func seed(ts *testscript.TestScript, _ bool, args []string) {
	_, rest, _ := strings.Cut(ts.ReadFile(args[0]), `"seed": `)
	value, _, _ := strings.Cut(rest, ",")
	ts.Setenv("SEED", value)
}

// "only DIR PROGRAM..." makes the PATH a new folder that has just those programs.
func only(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Mkdir(args[0], 0o700))
	for _, name := range args[1:] {
		program, err := exec.LookPath(name)
		ts.Check(err)
		ts.Check(os.Symlink(program, filepath.Join(args[0], name)))
	}
	ts.Setenv("PATH", args[0])
}
