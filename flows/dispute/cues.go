package dispute

import (
	"regexp"
	"strings"
	"sync"
)

// pattern compiles alternatives on first use.
func pattern(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:` + strings.Join(alternatives, "|") + `)\b`)
	})
}

// The cues of each kind of move. They are matched against a sentence whose
// opening "okay, so" has been taken off.
var (
	opposes = pattern(
		`disagree|(?:real |big |a )problem with (?:that|this)|uncomfortable|with (?:all due )?respect|i (?:just )?don't see (?:it|that)|i hate (?:that|this)|oppose|see it differently|i object|push(?:ing)? back|(?:'m|am|still|dead|strongly|firmly) (?:against|opposed)|beg to differ|veto`,
		`(?:don't|do not|can't|cannot|won't) (?:really )?(?:agree|buy|accept|like|love|want|support|see (?:why|how|the))`,
		`(?:don't|do not) think (?:so|that's|we should|it's|that is|that works)`,
		`not (?:really |at all |so |fully )?(?:convinced|sold|a fan|comfortable|keen|okay with|on board|true|worth|the point|going to (?:work|fly|sign)|sure (?:about that|that's|i agree))`,
		`(?:won't|doesn't|will not|does not|never) (?:work|scale|fly|help|solve)s?`,
		`(?:bad|terrible|awful|wrong) (?:idea|call|move|approach|trade)|a mistake|overkill|no way|absolutely not|(?:hard|strong|firm) no|please no|non-?starter`,
		`(?:that's|you're|that is) (?:just )?(?:wrong|backwards|worse|not)|i'd (?:much |still |really )?(?:rather|argue)|i would (?:much )?rather|i still (?:think|want|say|prefer|believe|don't)`)
	contrasts = pattern(`^(?:i don't know(?:$|,)|yeah,? no|meanwhile|instead|otherwise|even (?:so|then|if)|except|yet|really\?|says who)|(?:seems|sounds|feels|that's|is) (?:a bit |way |pretty |really )?(?:drastic|excessive|extreme|dangerous|risky|silly|heavy|premature|a hack|crazy)`,
		`^(?:no|nope|nah|but|except|however|although|still|only if|only because|not if|not when|not for|hold on|hang on|wait|come on)`,
		`^(?:yes|yeah|sure|true|maybe|right|fair|granted|perhaps|possibly|i know|i hear you|i get (?:that|it)|i see that|i understand)[^.]{0,40}? but`,
		`though(?:$|,)|not sure|on the other hand|the (?:problem|trouble|catch|downside) (?:is|with)|my (?:concern|worry|problem|issue)|(?:worr(?:y|ies|ied)|concerns?|bothers) me|i worry|i'm (?:a (?:bit|little) |really |just |still )?(?:worried|sceptical|skeptical|hesitant|concerned|nervous|wary)|i doubt`)
	faults = pattern(`too (?:\w+)|worse|slower|harder|risky|painful|nightmare|mess|unreadable|fragile|brittle|expensive|useless|pointless|waste|noise|hate`,
		`breaks?|hides?|loses?|kills?|slows|costs|burned|nothing|nobody|no one|can't|cannot|won't|doesn't|don't|isn't|aren't|never`)
	challenges = pattern(`^(?:why|who|what about|isn't|doesn't|won't|wouldn't|do we really|are you (?:sure|serious))`)
	turnsCoat  = pattern(`but|yeah,? no|though|don't (?:like|love|agree|think)`)
	agrees     = pattern(`^(?:agreed?|i agree|exactly|absolutely$|yes|yep|same here|good (?:idea|point|call)|great|sounds good|makes sense|love it|totally|me too|me neither)`,
		`no (?:problem|objections?|worries|blockers?|concerns?|complaints|issues?)|(?:don't|do not|can't) disagree|(?:couldn't|can't) agree more|works for me`)
	concedes = pattern(`(?:can|could|i'll) live with|you win|you(?:'ve| have)? convinced me|i'm (?:convinced|sold|persuaded|outvoted)|i (?:concede|give in|give up|withdraw|stand corrected|yield)`,
		`you got me|in the minority|point taken|you (?:have|'ve got) a point|hadn't thought of|not what i (?:wanted|hoped)|but (?:fine|okay|ok|alright|so be it)$|so be it|if (?:you insist|we must)|i'll stop (?:arguing|pushing)`,
		`^that's fair$|fair enough|you're right|have it your way|(?:do|try) it your way|disagree and commit|i'll (?:go along|drop (?:it|my)|back (?:off|down)|defer to|come around)|won't (?:block|fight|stand in|die on)`,
		`(?:i'm|i am) (?:fine|okay|ok|good|on board) with|i can (?:accept|get behind|go (?:along )?with|work with)|i was wrong|changed my mind|^fine|^deal|that works for me`)
	announces = pattern(`(?:here's|here is|that's|that is) (?:the|my|our) (?:final )?(?:decision|call|plan|ruling|rule)|(?:here's|here is) what we(?:'ll| will|'re going to)? do`,
		`(?:the|my|our|final) (?:decision|call|verdict|ruling|conclusion|outcome|consensus|rule|policy|compromise) (?:is|will be)(?: that)?|^(?:final )?(?:decision|verdict|decided|resolved|settled|conclusion|compromise)(?: made| time)?`,
		`(?:we|i)(?:'ve| have)? (?:decided|settled on)(?: that)?|we(?:'ve| have|'re| are) (?:all )?agreed(?: that)?|(?:it's|that's|it is|that is) (?:decided|settled|final)|that settles it`,
		`(?:i'm|i'll|let me|i am|i will) (?:going to |gonna )?(?:mak(?:e|ing) (?:the|a) (?:call|decision)|call(?:ing)? it|decid(?:e|ing)|break(?:ing)? the tie|settle (?:it|this))`,
		`so we(?:'re)? (?:all )?agreed?(?: that)?|^agreed then|(?:heard|listened to) (?:both|enough|you both|everyone)|tie-?break(?:er)?`,
		`(?:this is|here's) what we're doing|(?:go|going) with \w+ on this(?: one)?|we(?:'ll| will) do this|^(?:going forward|from now on)|(?:side|siding) with \w+(?: here| on this)?|(?:have|that's) our answer|overrul\w+|the (?:ayes|noes) have it`,
		`final (?:answer|call|word)|for the (?:record|minutes|notes)|motion (?:carries|passes)`)
	resolves = pattern(`let's|let us|we (?:go|stick|stay) with|we'll|we will|we won't|we(?:'re| are) (?:not )?(?:going|gonna|\w+ing)|from (?:now|today|here) on|going forward`,
		`^[\w+#./ -]{2,40} (?:it is|wins|stays)(?: then)?(?:$|,)`)
	defers = pattern(`(?:table|park|shelve|postpone|defer) (?:it|this|that|the (?:discussion|decision|question))|(?:take|taking) (?:it|this|that) offline|agree to disagree|sleep on it`,
		`(?:come|circle|get) back to (?:it|this|that)|circle back|pick (?:it|this|that) (?:back )?up|leave (?:it|this|that) (?:open|there)|out of time|still open|undecided|unresolved`,
		`(?:no|without a) (?:decision|consensus|agreement)|(?:not|n't) (?:going to |gonna |have to |need to )?(?:decid|settl|resolv)\w*|(?:can't|won't|haven't|don't) (?:decid|settl|resolv)\w*`,
		`let's wait|(?:ask|check with|escalate to|run it (?:by|past)|leave it to) (?:the )?(?:product|legal|security|management|leadership)|(?:get|gather|collect|need) (?:some |more )(?:numbers|data|information)`,
		`(?:decide|discuss|continue|revisit|talk)(?: \w+){0,3} (?:later|next (?:week|time|meeting|sprint)|tomorrow|another (?:time|day)|on \w+day)|(?:schedule|book|set up) a (?:follow|separate|meeting|call)`)
	changesSubject = pattern(`^(?:next(?:$|,| up| item| topic| thing| one| is| on the)|moving on|on to|onto|switching (?:gears|topics)|separately|unrelated|anything else|any other business)`,
		`^(?:the )?(?:first|second|third|last|final|other|another|one (?:more|last|other)|different) (?:item|thing|topic|subject)|^item \w+|let's (?:move on|talk about|turn to|discuss)|on the agenda`)
)
