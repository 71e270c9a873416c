package point

import (
	"strings"
	"sync"
)

// wordSet is built on first use, to keep start-up instant.
type wordSet func() map[string]bool

func setOf(words string) wordSet {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

func (s wordSet) has(word string) bool { return s()[word] }

// phraseList holds phrases of several words, written between bars.
type phraseList func() map[string][][]string // by first word

func phrasesOf(phrases string) phraseList {
	return sync.OnceValue(func() map[string][][]string {
		list := map[string][][]string{}
		for phrase := range strings.SplitSeq(strings.ReplaceAll(phrases, "'", ""), "|") {
			words := strings.Fields(phrase)
			list[words[0]] = append(list[words[0]], words)
		}
		return list
	})
}

// synonyms maps a stem to the first of its group.
var synonyms = sync.OnceValue(func() map[string]string {
	const groups = `databas db dbs|error exception err|dependency dep packag library lib|doc documentation|lint linter|format formatter|
		delet remov|short shorter concis brief ters succinct verbos wordy|answer reply respons|main master|config configuration|
		apologis apologiz apology|summary summaris summariz|indent indentation|production prod|typescript ts|secret credential`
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
		for _, choice := range strings.Fields(group) {
			rivals[choice] = strings.Fields(group)
		}
	}
	return rivals
})

var (
	verbs = setOf(`abbreviate add alter amend annotate answer append apologise apologize apply ask assert assume avoid base batch
		branch break build bump bundle capitalise capitalize crash debug deduplicate de-duplicate downgrade dump echo emit guard insert interrupt over-engineer overengineer overcomplicate pause polish praise prompt recap reinvent reorganize reorganise rerun restate sneak sprinkle truncate tweak undo bypass cache call cap cast catch change check cherry-pick cite clean close combine comment commit compare
		compile confirm convert copy create cut declare default define delete deploy describe disable do document drop duplicate edit
		enable end escape exclude explain export expose extract fall fallback fetch file finish fix flag follow force force-push
		format generate give group guess hallucinate handle hard-code hardcode hide ignore implement import include indent inline install
		introduce invent keep kill label launch leave limit link lint list load log look make mark mask measure mention merge migrate mock modify move
		mutate name nest open output override overwrite pad panic pass paste patch pick pin place plan post prefix prefer preserve print
		propose publish pull push put quote raise read rebase refactor reference reformat regenerate release rely remove rename reorder repeat
		replace reply report research reset respond restart restructure retry return reuse revert review rewrite round run save say search send separate
		set share ship show sign silence simplify skip sleep sort spawn specify spell split squash stage start stash state stick store stub
		suggest summarise summarize suppress swallow switch tag talk tell test throw touch track translate treat type update upgrade upload use validate
		verify wait warn work wrap write`)

	// These make an instruction with no object: "never guess".
	completeVerbs = setOf(`commit push force-push guess apologise apologize hallucinate deploy merge rebase amend squash refactor panic publish abbreviate`)

	// These say little of what a point is about.
	lightVerbs = setOf(`use add write put make do keep have include create leave introduce insert give get set see stick prefer follow let install`)

	// These can be left out of a point, unless they are all that it has.
	vagueWords = setOf(`file files code codebase folder folders directory directories statement statements call calls stuff things
		directly everywhere anywhere manually new old existing extra unnecessary more suite proper`)

	// These start one task far more often than a way of working.
	taskVerbs = setOf(`fix implement migrate finish build rename move list change make update create remove delete revert work do look
		read check open close merge install give show set start send file`)

	// These follow "don't", "never" or "always" in remarks that instruct nobody.
	remarkVerbs = setOf(`worry know think see care understand mind bother get have like want need forget remember believe mean recall feel
		seem seen heard been done got had said thought saw knew really quite even actually think matter hesitate happy good sure fine
		appear exist recognize recognise agree love trust follow-up reproduce`)

	faultWords = setOf(`fail fails failed failing broken crashes crashed crashing throws returns hangs bug 404 500`)

	changeVerbs = setOf(`touch edit change modify alter rewrite overwrite update`)

	irregularVerbs = map[string]string{
		"wrote": "write", "ran": "run", "made": "make", "broke": "break", "left": "leave", "kept": "keep", "sent": "send",
		"rewrote": "rewrite", "overwrote": "overwrite", "threw": "throw", "built": "build", "hid": "hide", "written": "write",
	}

	// practiceWords, as stems, name ways of working, which carry over to other tasks.
	practiceWords = setOf(`test tdd table-driven commit push branch pr rebas merg squash amend main master comment docstr doc readm changelog
		documentation dependency library packag lint linter format formatter prettier emoji dash spell english naming abbreviation answer
		reply respons summary explanation essay apology apologiz apologis ask question plan mock guideline stub fixtur typ any log
		import export reexport helper abstraction wrapper refactor migration generat lockfil secret credential production prod deploy
		ci hook tab spac semicolon quot indentation todo fallback hardcod hard-cod guess assumption assum hallucinat git markdown style
		convention version subagent review assertion expectation float sudo diff global constant sleep bullet`)

	// everydayWords, as stems, turn up in so many replies that one alone shows no common point.
	everydayWords = setOf(`test commit file cod chang run fix error function pr branch nam line typ log doc plan check work thing
		new ask question version main build issu pag dat valu user config`)

	fillers = setOf(`a an the any anything everything something all some my our your me i you we us it its this that these those them they
		there here to of in on at for from with by as into onto under inside about and or but so if when before after than then is are was
		were be been being am not no never always dont please just also really very more again still ever only first too have has had
		will would should can could must do does did done one own up out off over instead every each what which why how who im youre
		ok okay yes stop told said like want need now default exception unless important repo project sure`)

	prepositions = setOf(`to in on at for from with by as into onto under inside about before after when whenever while if unless until
		where without during across between through via over like`)

	pointers = setOf(`it its this that these those them they there here one ones he she him his her both same above below latter`)

	conditions = setOf(`when whenever before after if for in while unless once`)

	// These show a sentence where a thing was expected: "no that is wrong".
	sentenceWords = setOf(`i im ive id ill you youre we lets it its thats this that these those they he she is isnt are arent was wasnt were be has
		have had do does doesnt did didnt dont can cant could will wont would should shouldnt not just please but and how what why
		to too still yet so no`)

	// These follow "no" in set phrases.
	idioms = setOf(`problem problems worries worry idea thanks thank way wait need luck longer change changes errors error issues rush reason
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
