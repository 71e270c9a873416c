package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	isPointer = Set(`this these those that's it's they're here yours mine his her hers theirs he she him ones`)
	isPronoun = Set(`it its them they their that`)
)

// Dangles reports whether a clause leans on something outside itself. A
// pronoun is at home once a noun of the clause has come before it.
func Dangles(clause string) bool {
	named := false
	for i, word := range Words(clause) {
		if isPointer(word) || isPronoun(word) && (!named || i == 1) {
			return true
		}
		named = named || IsContent(word) && (i > 0 || !IsVerb(word))
	}
	return false
}

// Sentence gives a clause its capital and its full stop. A first word that is
// code or a name, such as gRPC or go.mod, keeps its case.
func Sentence(clause string) string {
	clause = strings.TrimRight(clause, " .,;:!?")
	first, _, _ := strings.Cut(clause, " ")
	if first != "" && first == strings.ToLower(first) && !strings.ContainsAny(first, "./_") {
		initial, size := utf8.DecodeRuneInString(clause)
		clause = string(unicode.ToUpper(initial)) + clause[size:]
	}
	return clause + "."
}
