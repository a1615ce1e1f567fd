package course

import (
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/internal/spell"
	"mcgrade/grader/lang"
	"mcgrade/grader/lang/golang"
	"mcgrade/grader/lang/r"
	"mcgrade/grader/question"
	"mcgrade/grader/question/chain"
	"mcgrade/grader/question/estimator"
	"mcgrade/grader/question/formula"
	"mcgrade/grader/question/manual"
	"mcgrade/grader/question/pair"
	"mcgrade/grader/question/rejection"
	"mcgrade/grader/question/sampler"
	"mcgrade/grader/question/squeeze"
	"mcgrade/grader/source"
)

// Kinds are the kinds of question that a spec may set.
var Kinds = []*question.Kind{formula.Kind, sampler.Kind, pair.Kind, rejection.Kind, squeeze.Kind, estimator.Kind, chain.Kind, manual.Kind}

// Languages are those that answers may be written in. Where a question is answered in several, the earliest counts.
var Languages = []lang.Language{golang.Language{}, r.Language{}}

// ServeIfChild never returns if a language started this process. A program that marks, or a test that does, must call it first.
func ServeIfChild() {
	for _, l := range Languages {
		l.ServeIfChild()
	}
}

// LanguagesNamed lists those with the names, in their own order.
func LanguagesNamed(names ...string) ([]lang.Language, error) {
	var known []string
	var named []lang.Language
	for _, l := range Languages {
		known = append(known, l.Name())
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, l.Name()) }) {
			named = append(named, l)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, strings.ToLower(name)) {
			return nil, fmt.Errorf("there is no language %q\n  hint: %s", name, spell.Advice(name, known))
		}
	}
	return named, nil
}

// Offered are the languages that students are set up for: those named, or by
// default that of the model answers and all that come after it.
func (c *Course) Offered(names []string) ([]lang.Language, error) {
	if len(names) > 0 {
		return LanguagesNamed(names...)
	}
	if own := LanguagesOf(c.Reference.Files); len(own) > 0 {
		return Languages[slices.Index(Languages, own[0]):], nil
	}
	return Languages, nil
}

// LanguagesOf lists those that any of the files is written in.
func LanguagesOf(files []source.File) []lang.Language {
	return slices.DeleteFunc(slices.Clone(Languages), func(l lang.Language) bool {
		return !slices.ContainsFunc(files, func(f source.File) bool { return l.Owns(f.Name) })
	})
}
