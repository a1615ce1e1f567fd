package review

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"mcgrade/grader/class"
	"mcgrade/grader/report"
)

var templates = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"number": report.Number, "plain": report.Plain}
	return template.Must(template.New("").Funcs(funcs).ParseFS(web, "web/*.tmpl"))
})

func render[T any](v *visit, name string, data T) error {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	v.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = v.Write(page.Bytes())
	return nil
}

// A person is a student as the marker may know them.
type person struct {
	class.Student
	Label string
}

// peopleOf shuffles those whose names are hidden, as the order would tell too.
func peopleOf(book *class.Book, hideNames bool) []person {
	students := book.Students()
	if hideNames {
		slices.SortFunc(students, func(a, b class.Student) int { return cmp.Compare(a.Alias, b.Alias) })
	}
	people := make([]person, len(students))
	for i, s := range students {
		people[i] = person{s, s.ID}
		if hideNames {
			people[i].Label = fmt.Sprint("Student ", i+1)
		}
	}
	return people
}

func (v *visit) person() (person, error) {
	i := slices.IndexFunc(v.people, func(p person) bool { return p.Alias == v.request.FormValue("student") })
	if i < 0 {
		return person{}, errNotFound
	}
	return v.people[i], nil
}

var adjustment = class.Question{
	ID: class.Adjustment, Title: "A change to the whole mark",
	Text: "Give signed marks, such as -2, or a share of the maximum, such as -10%. The student sees the comment as the reason. Any entry here, even 0, replaces the late penalty.",
}

func (v *visit) questions() []class.Question {
	return append(slices.Clone(v.book.Questions()), adjustment)
}

// A column is one question, down the class.
type column struct {
	class.Question
	Cells         []cell
	Left, Entered int
}

// A cell is one student's place in a column.
type cell struct {
	person
	class.Entry
	Link      string
	Automatic string // the grader's mark, if it gave one
	IsLeft    bool   // there is no mark until a person gives one
}

func (v *visit) column(q class.Question) column {
	c := column{Question: q}
	for _, p := range v.people {
		one := cell{person: p, Entry: v.book.Entry(p.ID, q.ID)}
		one.Link = "mark?" + url.Values{"question": {q.ID}, "student": {p.Alias}}.Encode()
		score, isScored := p.Scores[q.ID]
		if isScored {
			one.Automatic = report.Number(score)
		}
		one.IsLeft = one.Mark == "" && (q.Written || slices.Contains(p.InDoubt, q.ID))
		if one.IsLeft {
			c.Left++
		}
		if one.Mark != "" {
			c.Entered++
		}
		c.Cells = append(c.Cells, one)
	}
	return c
}

// Start is the first student who is left to mark, or else the first of all.
func (c column) Start() string {
	return c.Cells[max(slices.IndexFunc(c.Cells, func(one cell) bool { return one.IsLeft }), 0)].Link
}

// comments are those given in this question, with the commonest first, and the mark that each last went with.
func (c column) comments() []class.Entry {
	const most = 30
	uses := map[string]int{}
	entries := map[string]class.Entry{}
	for _, one := range c.Cells {
		if one.Comment != "" {
			uses[one.Comment]++
			entries[one.Comment] = one.Entry
		}
	}
	sorted := slices.SortedFunc(maps.Values(entries), func(a, b class.Entry) int {
		return cmp.Or(uses[b.Comment]-uses[a.Comment], cmp.Compare(a.Comment, b.Comment))
	})
	return sorted[:min(len(sorted), most)]
}

type overviewPage struct {
	Written, Automatic []column
	Left               int
	Undone             []undone
	Sheet              string
	HideNames          bool
}

type undone struct {
	class.Change
	Label string
}

func (v *visit) undone() []undone {
	var all []undone
	for _, c := range v.book.Undone() {
		if i := slices.IndexFunc(v.people, func(p person) bool { return p.ID == c.Student }); i >= 0 {
			all = append(all, undone{c, v.people[i].Label})
		}
	}
	return all
}

func (s *Server) overview(v *visit) error {
	page := overviewPage{Undone: v.undone(), Sheet: v.book.Sheet(), HideNames: s.hideNames.Load()}
	for _, q := range v.questions() {
		c := v.column(q)
		page.Left += c.Left
		if q.Written {
			page.Written = append(page.Written, c)
		} else {
			page.Automatic = append(page.Automatic, c)
		}
	}
	return render(v, "overview.tmpl", page)
}

type markingPage struct {
	column
	Current              cell
	Place                int
	Previous, Next, Then string
	Result               *report.Question // the grader's, if it has one
	Comments             []class.Entry
	Files                []shownFile
	LatePenalty          string
	// Mask makes a message plain, and takes the file's name from it if names are hidden.
	Mask                 func(string) string
	HasUndone, HideNames bool
}

func (s *Server) marking(v *visit) error {
	questions := v.questions()
	k := slices.IndexFunc(questions, func(q class.Question) bool { return q.ID == v.request.FormValue("question") })
	who, err := v.person()
	if err != nil || k < 0 {
		return errNotFound
	}
	page := markingPage{column: v.column(questions[k]), HasUndone: v.undone() != nil, HideNames: s.hideNames.Load()}
	page.goTo(who)
	page.Comments = page.comments()
	if who.Late && page.ID == class.Adjustment {
		page.LatePenalty = v.book.LatePenalty()
	}
	if !page.Written {
		page.Result = resultOf(who.Automatic(), page.ID)
	}
	page.Mask = report.Plain
	if page.HideNames && page.Result != nil && page.Result.File != "" {
		page.Mask = func(text string) string { return report.Plain(strings.ReplaceAll(text, page.Result.File, "code")) }
	}
	page.Files = showFiles(who, page.Question, page.Result, page.HideNames)
	return render(v, "marking.tmpl", page)
}

// goTo sets the student, and where each key leads. Saving leads to the next who is left, if this one was.
func (p *markingPage) goTo(who person) {
	i := slices.IndexFunc(p.Cells, func(c cell) bool { return c.ID == who.ID })
	p.Current = p.Cells[i]
	p.Place = i + 1
	if i > 0 {
		p.Previous = p.Cells[i-1].Link
	}
	if i+1 < len(p.Cells) {
		p.Next = p.Cells[i+1].Link
	}
	p.Then = p.Next
	if p.Current.IsLeft {
		p.Then = ""
		onward := slices.Concat(p.Cells[i+1:], p.Cells[:i])
		if k := slices.IndexFunc(onward, func(c cell) bool { return c.IsLeft }); k >= 0 {
			p.Then = onward[k].Link
		}
	}
}

func resultOf(r *report.Report, id string) *report.Question {
	if r == nil {
		return nil
	}
	i := slices.IndexFunc(r.Questions, func(q report.Question) bool { return q.ID == id })
	if i < 0 {
		return nil
	}
	return &r.Questions[i]
}
