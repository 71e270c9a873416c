package dispute

import "askback/flows/phrase"

// Signs of friction. Each only adds to a score, and a dispute can do without any one.
var (
	opposes = cuesOf(`disagree/oppose/opposed/veto/overkill/non-starter/uncomfortable/unconvinced|i object|push/pushing back|i'm dead/firmly/_ against|
		problem with that/this|with due/_ respect|see it differently|the other way|i hate that/this|a mistake|no way|absolutely/definitely not|
		don't/can't/won't agree/buy/accept/like/love/want/support/trust/believe|don't see it/that/why/how|don't think so/that's/we/it's/that/it|
		not so/_ convinced/sold/comfortable/keen/happy/true/fair/worth/acceptable/realistic|not a fan|not on board|not the point|not gonna work/fly/sign|
		won't/doesn't/never work/works/scale/fly/help/solve|bad/terrible/awful/wrong idea/call/move/approach/trade|hard/strong/firm/please no|please don't$|no thanks|i'd hate|
		that's/you're wrong/backwards/worse/not|i'd rather/argue/sooner|i still`)
	contrasts = cuesOf(`^no/nope/nah/but/except/however/although/still/only/not/yet/meanwhile/otherwise/unless/until/whoa/wait/seriously/which/because|
		^hold/hang/come on|^even so/then/if|^yeah no|^i don't know$|^in theory/practice|^at least|though$|not so/_ sure|on the other hand|
		^yes/yeah/sure/true/maybe/fair/granted/perhaps/possibly/fine but|the problem/trouble/catch/downside is/with|my concern/worry/problem/issue/point|
		worries/concerns/bothers/scares me|i worry/doubt|i'm a/_ bit/little/_ worried/sceptical/skeptical/hesitant/concerned/nervous/wary`)
	isNegation = phrase.Set(`not no never nothing nobody none neither don't doesn't didn't isn't aren't wasn't can't won't wouldn't shouldn't couldn't haven't`)
	isFault    = phrase.Set(`too worse slower harder risky risk painful nightmare mess unreadable fragile brittle expensive useless pointless waste
		noise hate hack break breaks broke hide hides lose loses lost kills slows slow cost costs wrong stale leak leaks forget forgets ignore
		dangerous silly drastic than instead`)
	isTurning = phrase.Set(`but though still only just anyway already`)
	isBut     = phrase.Set(`but though except`)
	isAssent  = phrase.Set(`agreed agree exactly yes`)
	isYou     = phrase.Set(`you your you're you've you'd yours`)
	// challenges are questions that want no answer.
	challenges = cuesOf(`^why/who/who's/isn't/doesn't/won't/wouldn't/don't/aren't|^what about/happens|^do we really|^are you sure/serious|^have you`)
	proposes   = cuesOf(`must not/never|should/shouldn't/ought/propose/proposing/proposal/suggest/suggestion/prefer/preference/vote/belongs/belong/let's/i'd|
		i want/wanna/say|thinking we|i think we|wants to|i was gonna|we need/have to|can/could we|why not/don't *|planning to|what if|how about`)
	// adds marks a turn that piles on, where a retort would take away.
	adds   = cuesOf(`too/either$|as well$|^or a/an/we/maybe|^we could/can|^i could`)
	agrees = cuesOf(`^agreed/agree/exactly/yes/yep/yup/great/nice/totally/same/perfect/cool/good/love/thanks|^i agree|^absolutely/yeah/sure$|^me too/neither|
		good/great idea/point/call/catch|sounds good/great/right|makes sense|of course|^definitely$|yes please|the same thing|that's better/simpler/true/right$|i like/love that/it|no problem/objection/objections/worries/blockers/concerns/complaints/issues|
		don't/can't disagree|couldn't/can't agree more|works for me|didn't know/realise/realize|my mistake/bad`)
)

// Signs of an ending.
var (
	concedes = cuesOf(`can/could/i'll live with|you win|convinced/persuaded/sold me|i'm convinced/sold/persuaded/outvoted/outnumbered|i concede/withdraw/yield/surrender|
		i give in/up|stand corrected|you got me|in the minority|point taken|you have/got a point|hadn't thought/considered|not what i wanted/hoped|
		but fine/okay/ok/alright$|so be it|if you insist|i'll stop arguing/pushing/fighting/moaning/complaining|^that's fair$|fair enough|you're right|your call$|it your way|
		disagree and commit|i'll go along|i'll drop it/my|i'll back off/down|i'll defer/take that/it/to|won't block/fight/die/stand|i'm fine/okay/ok/good/happy with|
		i can/could accept/agree/manage/deal|that'll do|i'll shut up|i can get behind|i can go/work along/_ with|i was wrong|changed my mind|^fine/deal$|^fine we/we'll/let's/i'll|that's a good/fair point|
		can't argue|out of objections/arguments|go on/ahead then/_$|happy with that`)
	acknowledges = cuesOf(`^ok/okay/k/alright/fine/agreed/deal/done/understood/noted/thanks/cool/good/great/perfect/fair|^sure/yes/yep/yeah/right/none/same$|
		^got it|^will do|^sounds good|^works for me|^that works|^thank you|^i can$|^on it|^happy|^give me|^send me|^go on/ahead|okay/ok/fine$`)
	volunteers = cuesOf(`^i'll|and i'll|^do it$`)
	announces  = cuesOf(`here's/that's the/my/our final/_ decision/call/plan/ruling/rule/deal|here's what/where/how we/we'll/we're/i gonna/_ do/doing/land/landing/_|
		this is what we/we'll/we're do/doing|the/my/our/final decision/call/verdict/ruling/conclusion/outcome/consensus/rule/policy/compromise is that/_|
		^decision/verdict/decided/resolved/settled/conclusion/compromise/ruling|we/we've/i/i've have/_ decided that/_|we/we've/we're have/_ agree/agreed that/_|
		it's/that's decided/settled/final|that settles it|make/making the/a call/decision|i'm calling it|i'll/gonna/me decide/call/settle|break/breaking the tie|
		heard/listened to/_ both/enough/everyone|tiebreak/tiebreaker/tie-break/overrule/overruling|we'll do this|going forward|from now/today/here on|
		side/siding/go/going/agree with * on/here this/_ one/_$|our answer|final answer/call/word|for the record/minutes/notes|motion carries/passes|middle ground|that's how we'll/we do|split the difference`)
	resolves = cuesOf(`let's/we'll|^let us|we won't|we go/stick/stay/keep/use|we're not/_ gonna/going/keeping/sticking/staying/doing|it's then/_$|wins/stays/then$`)
	// schedules marks a plan for one day, which ends most talks whether or not anybody argued.
	schedules = cuesOf(`on/by monday/tuesday/wednesday/thursday/friday|tomorrow/tonight`)
	defers    = cuesOf(`table/park/shelve/postpone/defer/tabling/parking it/this/that|offline$|it/this/that offline|agree to disagree|sleep on it|parking lot|
		come/circle/get back to it/this/that|circle back|pick it/this/that back/_ up|leave/leaving it/this/that open/there/for/until|don't/not know/_ enough to choose/decide|we know enough|he's/she's/they're back|look at it/this/that again|out of time|still/stays/remains open|stays on the list/agenda|undecided/unresolved|
		no/without a/_ decision/consensus/agreement|not/can't/won't/haven't/don't/aren't gonna/have/need/_ to/_ decide/deciding/decided/settle/settling/resolve/resolving/agree|not able to call/decide|
		let's wait|ask/escalate to/_ the/_ product/legal/security/management/leadership|get/gather/collect/need/bring some/more/the/_ numbers/data/information|
		talk about it/this again/later|decide/discuss/continue/revisit/talk it/this/that/_ again/_ later/next/tomorrow/another/on/then/after/when/once|schedule/book a follow-up/separate/meeting/call|both options|
		think it/this/about over/it|decision next/later/tomorrow/on/by/until|report back`)
	shifts = cuesOf(`^next$|^next up/item/topic/thing/one/is/on/card/question|^moving/move on|^on to|^onto/separately|^switching gears/topics|^anything else|^any other business|
		^first/second/third/last/final/other/another/different item/thing/topic/subject|^the next/last/other/second item/thing/topic|^one more/last/other thing/item|^item *|
		let's move on|let's talk/turn about/to|let's discuss|on the agenda`)
)
