package judge

import "slices"

// Decision wants a concrete choice that is still open.
func Decision(text string) Flaw {
	a := parse(text)
	weak := a.decisionWeakness()
	firm := slices.ContainsFunc(a.rest, a.namesChoice) || slices.ContainsFunc(a.clauses, a.namesOwnChoice) ||
		weak != Sound && a.says("choice", a.rest...) && a.weigh(join(a.rest)).named > 1
	weight := a.weigh(a.whole())
	isNounPhrase := weight.padding == 0 && !a.opensWith("statement") // "The vendor for May."
	// An inquiry, a belief or a method says what will be learned, not what will be done.
	asksOnly := a.holds("inquiry") || a.says("belief", a.sentences...) || a.says("method", a.sentences...) && !a.holds("choice") && !a.holds("hinge")
	plausible := !asksOnly && (a.holds("choice") || a.holds("hinge") || weight.actions > 0 || isNounPhrase)
	if refusal := a.refusal(firm, plausible || a.foreign() || weak != Sound || a.actsOnResult()); refusal != Sound {
		return refusal
	}
	return weak
}

// namesChoice is true of "ship or wait", and false of "see whether it is faster".
func (a answer) namesChoice(clause phrase) bool {
	if _, after, found := a.around("inquiry", clause); found {
		clause = after
	}
	weight := a.weigh(clause)
	return !weight.vague() && !a.says("belief", clause) &&
		(a.says("choice", clause) && (weight.actions > 0 || a.says("hinge", clause)) || a.says("hinge", clause) && weight.actions+weight.named > 3)
}

func (a answer) namesOwnChoice(clause phrase) bool {
	if _, after, found := a.around("own choice", clause); found {
		return !a.weigh(after).vague()
	}
	before, after, found := a.around("or", clause)
	return found && a.weigh(before).actions > 0 && a.weigh(after).named > 2
}

// actsOnResult is true when an inquiry goes on to something that will be done.
func (a answer) actsOnResult() bool {
	_, after, found := a.around("consequence", join(a.rest))
	weight := a.weigh(after)
	return found && !weight.vague() && weight.actions > 0
}

func (a answer) decisionWeakness() Flaw {
	switch {
	case a.asserts("regardless") && !a.says("this decides", a.clauses[1:]...):
		return Settled
	case a.holds("still open"):
		return Sound
	case a.asserts("cheaper"):
		return Cheaper
	case a.asserts("settled"):
		return Settled
	}
	return Sound
}
