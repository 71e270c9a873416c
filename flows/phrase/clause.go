package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsVerb reports whether a bare word is a verb that instructions begin with.
var IsVerb = Set(`add adopt allow amend apply archive avoid ban batch block bring build bump bypass bundle cache call cap change
	check clean close commit compile configure convert copy create cut define delete deploy deprecate disable do document
	drop enable encrypt enforce expose extract fail fetch fix flag follow forbid format freeze generate go handle hide host implement
	import include inline install introduce keep label leave let limit lint load lock log maintain make measure merge migrate mock move name open
	pin prefer print publish pull push put raise rebase rebuild record refactor regenerate reject release remove rename
	replace report require rerun restart retry return revert review rewrite roll rotate run save send serve set share ship skip
	sort split squash stage start standardise standardize stay stick stop store support switch sync tag test throw track train treat tune
	turn typecheck update upgrade use validate vendor verify version wrap write`)

// BaseOf returns the verb of a bare gerund: "move" for "moving".
func BaseOf(gerund string) (string, bool) {
	stem, cut := strings.CutSuffix(gerund, "ing")
	if !cut || stem == "" {
		return "", false
	}
	for _, verb := range []string{stem, stem + "e", stem[:len(stem)-1]} {
		if IsVerb(verb) {
			return verb, true
		}
	}
	return "", false
}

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
