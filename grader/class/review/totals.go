package review

import (
	"context"
	"errors"
	"time"

	"mcgrade/grader/class"
)

// totals keeps the reports and totals up with the manual sheet, whoever changes it.
type totals struct {
	dir      string
	announce func(string)
	lastSaid string
}

func (t *totals) follow(ctx context.Context) {
	// It rests after each update, so that a large class leaves time for the pages.
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		_ = t.update() // it is tried again
	}
}

// update announces any failure, as well as returning it.
func (t *totals) update() error {
	err := t.refresh()
	if err != nil {
		t.say("The totals are not up to date: " + err.Error())
	}
	return err
}

func (t *totals) refresh() error {
	book, err := class.Open(t.dir)
	if err != nil || book.IsTotalled() {
		return err
	}
	out, err := class.Refresh(t.dir)
	if errors.Is(err, class.ErrBusy) {
		return errors.New("another grader has the folder just now; every mark is saved, and the next run will count it")
	}
	if err != nil {
		return err
	}
	for _, notice := range out.Notices {
		t.say(notice)
	}
	return nil
}

func (t *totals) say(text string) {
	if text != t.lastSaid {
		t.announce(text)
	}
	t.lastSaid = text
}
