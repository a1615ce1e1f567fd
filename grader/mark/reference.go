package mark

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"mcgrade/grader/check"
	"mcgrade/grader/disk"
	"mcgrade/grader/report"
	"mcgrade/grader/spec"
)

const recordingVersion = 1

// A Recording is what the model answers gave, by question.
type Recording struct {
	Version   int                `json:"version"`
	Questions map[string]answers `json:"questions"`
}

// answers are one question's reference output, by the name of the case.
type answers map[string]*check.Reference

func readRecording(data []byte) (*Recording, error) {
	var r Recording
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	if r.Version != recordingVersion {
		return nil, fmt.Errorf("this grader does not read format version %d\n  hint: get a newer grader", r.Version)
	}
	return &r, nil
}

func (a answers) cover(q *spec.Question) bool {
	return !slices.ContainsFunc(q.Cases, func(c *spec.Case) bool {
		ref := a[c.Name]
		return ref == nil || q.Kind.Sampled() && (ref.Sketch == nil || !ref.Sketch.Whole())
	})
}

// PublicRecording is the reference's output in the cases that students may see.
func (m *Marker) PublicRecording() ([]byte, error) {
	r := Recording{recordingVersion, map[string]answers{}}
	for _, q := range m.Specs.Questions() {
		for _, c := range q.Cases {
			if r.Questions[q.ID] == nil {
				r.Questions[q.ID] = answers{}
			}
			if !c.Hidden {
				r.Questions[q.ID][c.Name] = m.reference[q.ID][c.Name]
			}
		}
	}
	return json.Marshal(r)
}

// loadReference gets the model answers' output: from the course's recording,
// from the cache, or by running them. Their stream does not depend on the seed,
// so one run serves every seed, and a recording is as good as the source.
func (m *Marker) loadReference(ctx context.Context) error {
	if recording := m.Course.recording; recording != nil {
		for _, q := range m.Specs.Questions() {
			if m.reference[q.ID] = recording.Questions[q.ID]; !m.reference[q.ID].cover(q) {
				return fmt.Errorf("%s does not cover %s as its spec now stands\n  hint: restore the specs that were handed out", RecordingFile, q.ID)
			}
		}
		return nil
	}
	cache, err := disk.Cache("reference")
	if err != nil {
		return err
	}
	paths := map[*spec.Question]string{}
	var missing []*spec.Question
	for _, a := range m.Specs {
		dir := filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256([]byte(m.identity(a)))))
		disk.Touch(dir)
		for _, q := range a.Questions {
			paths[q] = filepath.Join(dir, q.ID+".gz")
			var cached answers
			if data, err := disk.ReadSealed(paths[q]); err != nil || json.Unmarshal(data, &cached) != nil {
				cached = nil // a cache that cannot be read is made again
			}
			m.reference[q.ID] = cached
			if !cached.cover(q) {
				missing = append(missing, q)
			}
		}
	}
	disk.Prune(cache, 64, time.Minute)
	if len(missing) == 0 {
		return nil
	}
	m.Announce("running the model answers (first use only)")
	marked, err := m.runReference(ctx, missing)
	if err != nil {
		return err
	}
	for i, q := range missing {
		m.reference[q.ID] = marked[i].answers
		data, err := json.Marshal(marked[i].answers)
		if err != nil {
			return err
		}
		if err := disk.WriteSealed(paths[q], data); err != nil {
			return err
		}
	}
	return nil
}

func (m *Marker) runReference(ctx context.Context, questions []*spec.Question) ([]markedQuestion, error) {
	s := &sitting{Marker: m, Request: Request{Student: "the reference", Submission: m.Course.Reference, Jobs: m.Jobs, ShowHidden: true}, isReference: true}
	marked, _, err := s.sit(ctx, questions)
	if err != nil {
		return nil, err
	}
	failed := &report.Report{}
	for _, q := range marked {
		if q.Lost() {
			failed.Questions = append(failed.Questions, q.Question)
		}
	}
	if len(failed.Questions) > 0 {
		return nil, errors.New("the course is at fault: its reference fails its own spec, so nobody was marked\n" + failed.Losses())
	}
	return marked, nil
}
