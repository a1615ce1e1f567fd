package golang

import (
	"fmt"
	"strings"

	"mcgrade/grader/call"
)

// types has each type's spelling in Go, and the name of the guest's methods for it.
var types = map[call.Type]struct{ spelling, method string }{
	call.Number:   {"float64", "Number"},
	call.Whole:    {"int", "Whole"},
	call.Vector:   {"[]float64", "Vector"},
	call.Wholes:   {"[]int", "Wholes"},
	call.Matrix:   {"[][]float64", "Matrix"},
	call.Function: {"func(float64) float64", "Function"},
}

// declaration is a signature as a student must write it.
func declaration(s call.Signature) string {
	params := fieldList(s.In)
	if s.Random {
		params = strings.TrimSuffix("r *mc.Rand, "+params, ", ")
	}
	results := "(" + fieldList(s.Out) + ")"
	switch {
	case s.Record != "":
		results = "mc." + s.Record
	case len(s.Out) == 1:
		results = types[s.Out[0].Type].spelling
	}
	return fmt.Sprintf("func %s(%s) %s", s.Name, params, results)
}

func fieldList(fields []call.Field) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = f.Name
		if i+1 == len(fields) || fields[i+1].Type != f.Type {
			parts[i] += " " + types[f.Type].spelling
		}
	}
	return strings.Join(parts, ", ")
}

// entry is a function, all on one line, that joins a student's to package guest.
func entry(function string, s call.Signature) string {
	var args, before, results, after []string
	if s.Random {
		args = append(args, "c.R")
	}
	for i, f := range s.In {
		args = append(args, fmt.Sprintf("c.%s(%d)", types[f.Type].method, i))
	}
	if s.Record != "" {
		before = []string{"var record mc." + s.Record}
		results = []string{"record"}
	}
	for i, f := range s.Out {
		result := "record." + f.Name
		if s.Record == "" {
			result = fmt.Sprint("result", i)
			before = append(before, "var "+result+" "+types[f.Type].spelling)
			results = append(results, result)
		}
		after = append(after, fmt.Sprintf("c.Put%s(%s)", types[f.Type].method, result))
	}
	return fmt.Sprintf("func(c *guest.Call) { %s; %s = %s(%s); %s }",
		strings.Join(before, "; "), strings.Join(results, ", "), function, strings.Join(args, ", "), strings.Join(after, "; "))
}
