package habit

import (
	"slices"
	"strings"

	"askback/flows/phrase"
)

// chore is a thing to be done, such as "commit and push".
type chore struct {
	key     string // the same for every way of putting it
	wording string // a clean verb phrase
}

var (
	isPreamble = phrase.Set(`also just now then quickly first please go ahead and`)
	// isWhole holds the verbs that say enough with no object.
	isWhole = phrase.Set(`commit push rebase lint format typecheck deploy rebuild squash stage`)
	// isFollowOn holds the verbs that only tell the agent to go on.
	isFollowOn = phrase.Set(`continue proceed carry move keep`)
	// isOneOff holds the verbs of work that differs each time, whatever it is called.
	isOneOff  = phrase.Set(`do go make implement apply fix change keep stop stay leave use retry`)
	isPadding = phrase.Set(`the a an my your our this that these those it them all everything now again too also please pls
		thanks first next up out change changes work suite full whole entire both as-is well quick new unit existing relevant affected`)
	isNotAChore = phrase.Set(`progress status option plan step phase one rest`)
	endsChore   = phrase.Set(`to for in on against with so before after when if while once because since as or now again too please pls thanks first next real`)
	// isGuarded holds the words of what a standing yes must never cover: an
	// agent's own permissions, and acts that cannot be taken back.
	isGuarded = phrase.Set(`permission permissions allow allowlist allowed allowedtools approve approval approvals auto-approve
		sandbox sandboxing sudo root bypass bypasspermissions yolo dangerously-skip-permissions full-auto grant trust escalated
		settings.json settings.local.json claude/settings.json claude/settings.local.json config.toml
		force force-push force-with-lease no-verify hard rf drop wipe prod production secret secrets credentials`)
)

// readChore reads words that begin with a verb, as steps joined by "and".
func readChore(words []string) (chore, bool) {
	if slices.ContainsFunc(words, func(word string) bool { return isGuarded(phrase.Bare(word)) }) {
		return chore{}, false
	}
	var keys, wordings []string
	for _, words := range steps(words) {
		verb := phrase.Bare(words[0])
		if isFollowOn(verb) && len(keys) > 0 {
			continue
		}
		step, found := readStep(verb, words[1:])
		if !found {
			return chore{}, false
		}
		keys, wordings = append(keys, step.key), append(wordings, step.wording)
	}
	if len(keys) == 0 {
		return chore{}, false
	}
	wording := list(wordings)
	if !slices.ContainsFunc(wordings, func(step string) bool { return !isWhole(step) }) {
		wording += " the changes"
	}
	return chore{strings.Join(keys, ", "), wording}, true
}

// steps splits words before each verb that follows "and", "then" or a comma.
func steps(words []string) [][]string {
	var all [][]string
	joined := true
	for _, word := range words {
		bare := phrase.Bare(word)
		switch {
		case joined && isPreamble(bare), len(all) > 0 && (bare == "and" || bare == "then" || word == "&" || word == "+"):
			joined = true
			continue
		case len(all) == 0, joined && (phrase.IsVerb(canonicalVerb(bare)) || isFollowOn(bare)):
			all = append(all, []string{word})
		case joined && !strings.HasSuffix(lastWord(all), ","):
			all[len(all)-1] = append(all[len(all)-1], "and", word)
		default:
			all[len(all)-1] = append(all[len(all)-1], word)
		}
		joined = strings.HasSuffix(word, ",") || strings.HasSuffix(word, ".")
	}
	return all
}

func lastWord(steps [][]string) string {
	step := steps[len(steps)-1]
	return step[len(step)-1]
}

// readStep reads one verb and what it acts on.
func readStep(verb string, rest []string) (chore, bool) {
	object := objectOf(rest)
	nouns := nounsOf(object)
	verb = canonicalVerb(verb)
	if slices.Equal(nouns, []string{"pr"}) && isOpening(verb) {
		return chore{"open pr", "open a pull request"}, true
	}
	if isWhole(verb) && (len(nouns) == 0 || verb == "commit") {
		return chore{verb, verb}, true
	}
	wording := verb + " " + strings.Join(object, " ")
	if !phrase.IsVerb(verb) || isOneOff(verb) && len(nouns) < 2 || len(nouns) == 0 || phrase.Dangles(wording) {
		return chore{}, false
	}
	return chore{verb + " " + strings.Join(nouns, " "), wording}, true
}

var isOpening = phrase.Set(`open create make raise`)

func canonicalVerb(verb string) string {
	switch verb {
	case "rerun", "re-run", "execute":
		return "run"
	}
	return verb
}

// objectOf cuts what follows a verb before its purpose or its timing.
func objectOf(words []string) []string {
	var object []string
	for i, word := range words {
		bare := phrase.Bare(word)
		destination := bare == "to" && i+1 < len(words) && isPlace(phrase.Bare(words[i+1]))
		if endsChore(bare) && !destination || strings.HasPrefix(word, "(") {
			break
		}
		trimmed := strings.TrimRight(strings.Trim(word, "*"), ".,;:!?*")
		object = append(object, trimmed)
		if !strings.HasSuffix(word, trimmed) {
			break
		}
	}
	return object
}

var isPlace = phrase.Set(`main master staging develop dev the`)

// nounsOf returns the stems that identify an object, or none when the object
// is a thing of the moment, such as "step 2".
func nounsOf(object []string) []string {
	var nouns []string
	for _, word := range phrase.Words(strings.Replace(strings.ToLower(strings.Join(object, " ")), "pull request", "pr", 1)) {
		if isNotAChore(word) || word[0] >= '0' && word[0] <= '9' {
			return nil
		}
		if !isPadding(word) && phrase.IsContent(word) {
			nouns = append(nouns, phrase.Stem(word))
		}
	}
	return nouns
}
