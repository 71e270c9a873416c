package point

import (
	"strings"
	"sync"

	"askback/flows/phrase"
)

// phraseList holds phrases of several words, written between bars.
type phraseList func() map[string][][]string // by first word

func phrasesOf(phrases string) phraseList {
	return sync.OnceValue(func() map[string][][]string {
		list := map[string][][]string{}
		for text := range strings.SplitSeq(strings.ReplaceAll(phrases, "'", ""), "|") {
			words := strings.Fields(text)
			list[words[0]] = append(list[words[0]], words)
		}
		return list
	})
}

// synonyms maps a stem to the first of its group.
var synonyms = sync.OnceValue(func() map[string]string {
	const groups = `databas db dbs|error exception err|dependency dep packag library lib|doc documentation|lint linter|format formatter|
		delet remov|short shorter concis brief ters succinct verbos wordy|answer reply respons|main master|config configuration|
		apologis apologiz apology sorry|summary summaris summariz|indent indentation|production prod|typescript ts|secret credential|
		hardcod hard|lock lockfil`
	first := map[string]string{}
	for group := range strings.SplitSeq(groups, "|") {
		stems := strings.Fields(group)
		for _, other := range stems[1:] {
			first[other] = stems[0]
		}
	}
	return first
})

// rivalChoices maps a stem to its group, of which a project picks one.
var rivalChoices = sync.OnceValue(func() map[string][]string {
	const groups = `tab spac|singl doubl|snake_cas camelcas pascalcas|npm pnpm yarn bun|pip uv poetry conda|pytest unittest|
		jest vitest mocha|british american|absolut relativ|2 4`
	rivals := map[string][]string{}
	for group := range strings.SplitSeq(groups, "|") {
		choices := strings.Fields(group)
		for _, choice := range choices {
			rivals[choice] = choices
		}
	}
	return rivals
})

var (
	// These make an instruction with no object: "never guess".
	isCompleteVerb = phrase.Set(`commit push force-push guess apologise apologize hallucinate deploy merge rebase amend squash refactor panic publish abbreviate`)

	// These say little of what a point is about.
	isLightVerb = phrase.Set(`use add write put make do keep have include create leave introduce insert give get set see stick prefer follow let install`)

	// These can be left out of a point, unless they are all that it has.
	isVagueWord = phrase.Set(`file files code codebase folder folders directory directories statement statements call calls stuff things
		directly everywhere anywhere manually new old existing extra unnecessary more suite proper`)

	// These start one task far more often than a way of working.
	isTaskVerb = phrase.Set(`fix implement migrate finish build rename move list change make update create remove delete revert work do look
		read check open close merge install give show set start send file`)

	// These follow "don't", "never" or "always" in remarks that instruct nobody.
	isRemarkVerb = phrase.Set(`worry know think see care understand mind bother get have like want need forget remember believe mean recall feel
		seem seen heard been done got had said thought saw knew really quite even actually think matter hesitate happy good sure fine
		appear exist recognize recognise agree love trust follow-up reproduce`)

	isFaultWord = phrase.Set(`fail fails failed failing broken crashes crashed crashing throws returns hangs bug 404 500`)

	isChangeVerb = phrase.Set(`touch edit change modify alter rewrite overwrite update`)

	// isPracticeStem holds the stems that name ways of working, which carry over to other tasks.
	isPracticeStem = phrase.Set(`test tdd table-driven commit push branch pr rebas merg squash amend main master comment docstr doc readm changelog
		documentation dependency library packag lint linter format formatter prettier emoji dash spell english naming abbreviation answer
		reply respons summary explanation essay apology apologiz apologis ask question plan mock guideline stub fixtur typ any log
		import export reexport helper abstraction wrapper refactor migration generat lockfil secret credential production prod deploy
		ci hook tab spac semicolon quot indentation todo fallback hardcod hard-cod guess assumption assum hallucinat git markdown style
		convention version subagent review assertion expectation float sudo diff global constant sleep bullet`)

	// isEverydayStem holds those that turn up in so many replies that one alone shows no common point.
	isEverydayStem = phrase.Set(`test commit file cod chang run fix error function pr branch nam line typ log doc plan check work thing
		new ask question version main build issu pag dat valu user config`)

	isFiller = phrase.Set(`a an the any anything everything something all some my our your me i you we us it its this that these those them they
		there here to of in on at for from with by as into onto under inside about and or but so if when before after than then is are was
		were be been being am not no never always dont please just also really very more again still ever only first too have has had
		will would should can could must do does did done one own up out off over instead every each what which why how who im youre
		ok okay yes stop told said like want need now default exception unless important repo project sure necessary needed`)

	isSubordinator = phrase.Set(`when whenever while if unless where`)

	isPointer = phrase.Set(`it its this that these those them they there here one ones he she him his her both same above below latter`)

	isCondition = phrase.Set(`when whenever before after if for in while unless once`)

	// These show a sentence where a thing was expected: "no that is wrong".
	isSentenceWord = phrase.Set(`i im ive id ill you youre we lets it its thats this that these those they he she is isnt are arent was wasnt were be has
		have had do does doesnt did didnt dont can cant could will wont would should shouldnt not just please but and how what why
		to too still yet so no`)

	// These follow "no" in set phrases.
	isIdiom = phrase.Set(`problem problems worries worry idea thanks thank way wait need luck longer change changes errors error issues rush reason
		clue dice good difference response output results matter sorry actually now more other`)

	leadIns = phrasesOf(`no|nope|nah|yes|yeah|yep|ok|okay|oh|ah|ugh|hey|hm|hmm|well|wait|look|listen|right|alright|sorry|thanks|good|great|
		actually|please|pls|also|and|but|so|then|just|again|now|btw|seriously|really|note|important|q|question|i think|i said|as i said|
		like i said|i told you|i already said|one more thing|remember|for the last time|for the second time|for the third time|
		once again|on second thought|how many times|maybe|probably`)

	lastingMarks = phrasesOf(`from now on|going forward|in the future|in future|next time|as a rule|in general|every time|each time|
		at all times|ever again|standing order|standing orders|standing item|house rule|new rule`)

	placeMarks = phrasesOf(`in this repo|in this project|in this codebase|in this repository|in our codebase|for this repo|for this project|around here`)

	passingMarks = phrasesOf(`for now|right now|just now|this time|this once|yet|today|tonight|tomorrow|for the moment|at the moment|
		in this case|for this one|this pr|this branch|this session|this task|this commit|later|anymore now|at this point|now`)

	reasons = phrasesOf(`because|since|cause|so that|so i|so we|so it|so the|so you|as that|as it|as this|as we|as they|otherwise|which|
		that way|or else|like i|like we|like you|like the|like our|as i|as you|but|it's|that's`)

	trailers = phrasesOf(`to make sure|please|pls|thanks|thank you|again|anymore|any more|here|too|as well|though|at all|ever|ok|okay|already|instead|then|also|next|to be sure|to be safe|
		all the time|all over the place`)

	// These end a prohibition that the person's leave can lift.
	leaveMarks = phrasesOf(`without asking|without my|without permission|without approval|without checking with me|without confirm|
		without being asked|without telling me|without confirmation|unless i ask|unless i tell|unless i say|unless i explicitly|unless asked|unless told`)

	alternatives = phrasesOf(`instead of|rather than|and not|and never|not|never|over`)

	reversals = phrasesOf(`actually|changed my mind|on second thought|go back to|back to|after all|scratch that|i was wrong|switch back|revert`)
)

// opensAdjunct reports a word that leaves the object for a place or a
// condition. "Of" stays inside the object.
func opensAdjunct(word string) bool {
	return phrase.IsPreposition(word) && word != "of" && word != "instead" || isSubordinator(word)
}
