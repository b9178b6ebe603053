package main

import (
	"fmt"
	"strings"
)

// These functions write CEL. A field is a dotted path from a variable, such as self.spec.version.

// has is true if a field and all of its parents are set. An expression then reads the field by its
// plain path, because the API server knows no size for an optional value, and would assume a cost
// that is over its budget.
func has(field string) string { return strings.ReplaceAll(field, ".", ".?") + ".hasValue()" }

// changed is true if a field is set, and was unset or had another value before.
func changed(field, before string) string {
	return and(has(field), or(not(has(before)), field+" != "+before))
}

// same is true if two fields are both unset, or are equal.
func same(field, before string) string {
	return fmt.Sprintf("(%s ? %s && %s == %s : !%[2]s)", has(field), has(before), field, before)
}

// is is true if a field is set to a literal.
func is(field, literal string) string { return and(has(field), field+" == "+literal) }

// written is true if a field has text. The function takes empty text for an unset field.
func written(field string) string { return and(has(field), field+" != ''") }

func and(terms ...string) string { return "(" + strings.Join(terms, " && ") + ")" }
func or(terms ...string) string  { return "(" + strings.Join(terms, " || ") + ")" }
func not(term string) string     { return "!" + term }
