// Package manual is the kind of question that is answered in words, and that a person marks.
package manual

import "mcgrade/grader/question"

// Kind is the manual question.
var Kind = &question.Kind{Name: "manual"}
