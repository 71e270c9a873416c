package judge

import (
	"slices"
	"strings"
)

// Branches wants outcomes that lead to different next moves.
func Branches(text string) Flaw {
	a := parse(text)
	branches := a.branches()
	oneMove := a.asserts("regardless") || a.holds("one move")
	concrete := 0
	for _, each := range branches {
		if weight := a.weigh(each.move); !weight.vague() && a.evasionIn(each.move) == Sound || weight.actions > 0 && weight.padding == 0 && a.evasion == Sound {
			concrete++
		}
	}
	forks := a.holds("fork") || len(branches) > 1
	firm := forks && concrete > 1 || oneMove && a.namesTheOneMove()
	plausible := forks && concrete > 0 && (len(branches) < 2 || a.weigh(a.whole()).padding < 2) || a.foreign()
	if refusal := a.refusal(firm, plausible); refusal != Sound {
		return refusal
	}
	if oneMove && !a.divergesBesides() || a.repeatsMove(branches) {
		return SameMove
	}
	return Sound
}

// branch is an outcome and what follows from it. When the two cannot be told
// apart, the move is all of it.
type branch struct{ all, move phrase }

func (a answer) branches() []branch {
	var found []branch
	for _, sentence := range a.sentences {
		for _, part := range a.splitAtOutcomes(sentence) {
			found = append(found, branch{all: part, move: a.moveIn(part)})
		}
	}
	return found
}

// splitAtOutcomes cuts before each "if" or "otherwise", and between clauses that
// each have a move of their own.
func (a answer) splitAtOutcomes(sentence phrase) []phrase {
	var parts []phrase
	words := sentence.words()
	start := 0
	for i, word := range words {
		soFar := phrase(strings.Join(words[start:i], " "))
		opens := a.says("opens branch", phrase(word)) ||
			(word == "," || word == "and") && a.says("leads to", soFar) && a.says("leads to", phrase(strings.Join(words[i:], " ")))
		if opens && i-start > 1 {
			parts, start = append(parts, soFar), i
		}
	}
	return append(parts, phrase(strings.Join(words[start:], " ")))
}

func (a answer) moveIn(part phrase) phrase {
	words := part.words()
	afterOpening := phrase(strings.Join(words[min(1, len(words)):], " "))
	for _, cue := range []string{"leads to", "opens move", "pause"} {
		if _, move, found := a.around(cue, afterOpening); found && len(a.gist(move)) > 0 {
			return move
		}
	}
	return part
}

// gist is the stems of the words that say what a move is.
func (l *lexicon) gist(move phrase) []string {
	var stems []string
	for _, word := range move.words() {
		switch runes := []rune(word); {
		case unspaced(word):
			for i := 1; i < len(runes); i++ {
				stems = append(stems, string(runes[i-1:i+1]))
			}
		case isWordRune(runes[0]) && !l.lists["function"].has(word):
			stems = append(stems, stem(word))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(stems)))
}

// namesTheOneMove tells "either way we launch" from "either way we learn".
func (a answer) namesTheOneMove() bool {
	return slices.ContainsFunc(a.sentences, func(sentence phrase) bool {
		return a.says("regardless", sentence) || a.says("one move", sentence)
	}) && !a.weigh(join(a.rest)).vague() && !a.holds("learns anyway")
}

// divergesBesides is true when something happens either way, and yet the rest
// of the answer forks.
func (a answer) divergesBesides() bool {
	rest := a
	rest.sentences = nil
	for _, sentence := range a.sentences {
		kept := slices.DeleteFunc(strings.Split(string(sentence), " , "), func(clause string) bool {
			return a.says("regardless", phrase(clause)) || a.says("one move", phrase(clause))
		})
		if len(kept) > 0 {
			rest.sentences = append(rest.sentences, phrase(strings.Join(kept, " , ")))
		}
	}
	outcomes := 0
	for _, each := range rest.branches() {
		if each.move != each.all || a.says("fork", each.all) {
			outcomes += max(a.count("threshold", each.all), 1)
		}
	}
	return outcomes > 1 && (a.says("fork", rest.sentences...) || a.count("pause", join(rest.sentences)) > 1) &&
		!rest.repeatsMove(rest.branches()) && !a.lastClauseIsRegardlessOfEarlier()
}

// lastClauseIsRegardlessOfEarlier is true of an answer that ends by making the
// move again "anyway".
func (a answer) lastClauseIsRegardlessOfEarlier() bool {
	branches := a.branches()
	last := branches[len(branches)-1]
	return a.says("regardless", last.all) && slices.ContainsFunc(branches[:len(branches)-1], func(earlier branch) bool {
		return a.sameMove(earlier, last)
	})
}

// repeatsMove is true when the last branch makes an earlier one's move, and no
// branch makes another.
func (a answer) repeatsMove(branches []branch) bool {
	moves := slices.DeleteFunc(slices.Clone(branches), func(b branch) bool {
		return b.move == b.all && (a.says("expects", b.all) || !a.says("fork", b.all) && !a.says("again", b.all))
	})
	if len(moves) > 2 && a.says("expects", moves[0].all) && !a.sameMove(moves[0], moves[1]) && !a.says("leads to", moves[0].all) {
		moves = moves[1:]
	}
	if len(moves) < 2 {
		return false
	}
	return !slices.ContainsFunc(moves[1:], func(later branch) bool { return !a.sameMove(moves[0], later) })
}

func (a answer) sameMove(first, later branch) bool {
	if a.says("negation", first.move) != a.says("negation", later.move) && first.move != first.all && later.move != later.all && !unspaced(string(later.move)) {
		return false
	}
	if a.says("differs", later.move) && !a.says("differs", first.move) {
		return false
	}
	one, other := a.gist(first.move), a.gist(later.move)
	shared := 0
	for _, word := range other {
		if slices.Contains(one, word) {
			shared++
		}
	}
	fewest := min(len(one), len(other))
	if a.says("again", later.all) || a.says("regardless", later.all) {
		return shared*2 >= fewest && shared > 0 || a.says("same again", later.all)
	}
	if shared > 2 && shared*4 >= fewest*3 && a.weigh(later.move).named <= shared {
		return true
	}
	return shared == fewest && (shared > 1 || len(one) == len(other)) && shared > 0 && a.sameFigures(first.move, later.move)
}

// sameFigures tells "run 5 seeds" from "run 8 seeds".
func (a answer) sameFigures(one, other phrase) bool {
	return a.weigh(one).figures == a.weigh(other).figures
}
