package spec

import (
	"encoding/json"
	"strconv"

	"mcgrade/grader/dist"
)

// A Schema is as much of JSON Schema as it takes to describe a spec to an editor.
type Schema struct {
	Dialect       string             `json:"$schema,omitempty"`
	Ref           string             `json:"$ref,omitempty"`
	Title         string             `json:"title,omitempty"`
	Description   string             `json:"description,omitempty"`
	Type          []string           `json:"type,omitempty"`
	Const         json.RawMessage    `json:"const,omitempty"`
	Enum          []string           `json:"enum,omitempty"`
	Items         *Schema            `json:"items,omitempty"`
	MinItems      int                `json:"minItems,omitempty"`
	MaxItems      int                `json:"maxItems,omitempty"`
	Properties    map[string]*Schema `json:"properties,omitempty"`
	MaxProperties int                `json:"maxProperties,omitempty"`
	Required      []string           `json:"required,omitempty"`
	Additional    json.RawMessage    `json:"additionalProperties,omitempty"`
	AnyOf         []*Schema          `json:"anyOf,omitempty"`
	Defs          map[string]*Schema `json:"$defs,omitempty"`
}

// The types that keys share.
var (
	TextType     = &Schema{Type: []string{"string", "number"}}
	FlagType     = &Schema{Type: []string{"boolean"}}
	NumberType   = Defined("number")
	LawType      = Defined("law")
	IntervalType = &Schema{Type: []string{"array"}, Items: NumberType, MinItems: 2, MaxItems: 2}
)

// Defined refers to one of the top schema's Defs.
func Defined(name string) *Schema { return &Schema{Ref: "#/$defs/" + name} }

// Constant admits one word.
func Constant(word string) *Schema { return &Schema{Const: json.RawMessage(strconv.Quote(word))} }

// ListOf admits a list that is not empty.
func ListOf(item *Schema) *Schema { return &Schema{Type: []string{"array"}, Items: item, MinItems: 1} }

// AnyOf admits whatever one of the choices does.
func AnyOf(choices ...*Schema) *Schema { return &Schema{AnyOf: choices} }

// PairOf admits a mapping of one key, whatever it is.
func PairOf(value *Schema) *Schema {
	values, _ := json.Marshal(value)
	return &Schema{Type: []string{"object"}, Additional: values, MaxProperties: 1}
}

// MappingOf admits the keys and no others.
func MappingOf(keys []Key) *Schema {
	s := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, Additional: json.RawMessage("false")}
	for _, k := range keys {
		property := *k.Type
		property.Description = k.Doc
		s.Properties[k.Name] = &property
		if k.Required {
			s.Required = append(s.Required, k.Name)
		}
	}
	return s
}

// Definitions are those that this package's types refer to.
func Definitions() map[string]*Schema {
	var forms []lawForm
	for _, family := range dist.Families {
		forms = append(forms, familyForm(family))
	}
	law := &Schema{}
	for _, form := range append(forms, lawForms()...) {
		law.AnyOf = append(law.AnyOf, MappingOf(append(form.keys, truncateKey, weightKey)))
	}
	number := &Schema{Type: []string{"number", "string"}, Description: "A number, or a formula in the question's params."}
	return map[string]*Schema{
		"number": number,
		"law":    law,
		"vector": AnyOf(ListOf(NumberType), TextType, MappingOf(dataKeys)),
		"matrix": AnyOf(ListOf(VectorType), TextType, MappingOf(dataKeys)),
	}
}
