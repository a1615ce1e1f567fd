package question

import "encoding/json"

// A Record is what the model answer gave in one case, in a form that is its kind's own.
type Record = json.RawMessage

// Encode makes a record. It is empty if a number is not finite, which no sound answer gives.
func Encode[T any](content T) Record {
	data, _ := json.Marshal(content)
	return data
}

// Decode reads a record, or returns nil if it is damaged.
func Decode[T any](record Record) *T {
	var content *T
	if json.Unmarshal(record, &content) != nil {
		return nil
	}
	return content
}

// Recorded is the model answer's record of case i, or nil while that is what is being made.
func Recorded[T any](env Env, i int) *T {
	if env.IsReference() {
		return nil
	}
	return Decode[T](env.Records[i])
}
