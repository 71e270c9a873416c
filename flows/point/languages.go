package point

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	english       = "en"
	maxForeign    = 120 // characters in a clause that is offered as it was typed
	minForeign    = 4
	markersNeeded = 2
)

// language is one whose clauses are offered as they were typed. Its lists are
// written between bars; in a language with spaces they match whole words.
type language struct {
	code                    string
	script                  []*unicode.RangeTable // without one, markers tell the language
	markers                 string
	forbids, lasts, insists string
	leadIns, pointers       string
	// exception is the clause with room for the person's leave; it and question are shown to them.
	exception, question, stop string
}

var languages = sync.OnceValue(func() []language {
	return []language{
		{
			code: "ja", script: []*unicode.RangeTable{unicode.Hiragana},
			forbids: "ないで|禁止|やめて", lasts: "必ず|常に|今後|絶対に|毎回|これからは", insists: "ください|すること|して$|で$|こと$|禁止$",
			leadIns: "いいえ|いや|違う|あと|それと|はい", pointers: "これを|それ|この|その|あの|今回|一旦|まだ",
			exception: "私が許可した場合を除き、%s", question: "エージェントにどれを覚えさせますか？", stop: "。",
		},
		{
			code: "ko", script: []*unicode.RangeTable{unicode.Hangul},
			forbids: "지 마|지마|금지", lasts: "항상|절대|앞으로|반드시|매번", insists: "줘$|세요$|마$|해$|금지$",
			leadIns: "아니|그리고|아니요", pointers: "이거|그거|이것|그것|이번|일단",
			exception: "내가 허락한 경우가 아니면 %s", question: "에이전트가 어느 것을 기억해야 하나요?", stop: ".",
		},
		{
			code: "zh", script: []*unicode.RangeTable{unicode.Han},
			forbids: "^不要|^别|^別|请不要|請不要|都不要|远不要|遠不要|后不要|後不要|禁止|不准|不许|不許", lasts: "永远|永遠|以后|以後|一律|务必|務必|每次都要|一定要|始终|始終",
			leadIns: "不对|不對|不行|好的|另外|还有|還有|不|好", pointers: "这个|這個|那个|那個|这样|這樣|这次|這次|它|暂时|暫時|先不",
			exception: "除非我同意，%s", question: "希望代理记住哪一条？", stop: "。",
		},
		{
			code: "ru", script: []*unicode.RangeTable{unicode.Cyrillic},
			forbids: "^не|перестань|хватит", lasts: "никогда|всегда|впредь", leadIns: "нет|пожалуйста|и|да", pointers: "это|этот|так|его|пока|сейчас|я|работает|падает",
			exception: "%s, если я не разрешу иначе", question: "Что из этого агенту запомнить?", stop: ".",
		},
		{
			code: "de", markers: "nicht|bitte|und|der|die|das|den|ist|immer|nie|niemals|keine|nein|mit|für|ich|statt|du|auf|verwende|benutze",
			forbids: "nicht|keine|kein|keinen", lasts: "nie|niemals|immer|ab jetzt|künftig|in zukunft",
			leadIns: "nein|bitte|und|ja|also|doch|nochmal", pointers: "es|dies|dieses|das$|das nicht|noch|ist|sind|funktioniert|geht|ich|^der|fehl|fehler",
			exception: "%s, außer ich stimme vorher zu", question: "Was davon soll sich der Agent merken?", stop: ".",
		},
		{
			code: "es", markers: "el|los|las|por favor|siempre|nunca|que|una|para|con|usa|uses|del|la|en|de|archivos|funciona|sigue|pero|está",
			forbids: "^no|deja de", lasts: "nunca|siempre|jamás|a partir de ahora", leadIns: "por favor|y|sí|vale|no", pointers: "eso|esto|lo|funciona|es|está|sé|ahora$|todavía|^el|^la|falla",
			exception: "%s, salvo que yo lo apruebe antes", question: "¿Cuál de estas debe recordar el agente?", stop: ".",
		},
		{
			code: "fr", markers: "ne|pas|les|le|toujours|jamais|des|une|est|dans|pour|utilise|avec|non|la|de|fichiers",
			forbids: "^ne|arrête de|^pas de", lasts: "jamais|toujours|désormais", leadIns: "non|et|oui|stp", pointers: "ça|cela|ceci|marche|fonctionne|est|cest|je|^le|^la|^les|échoue|plante",
			exception: "%s, sauf accord de ma part", question: "Laquelle l'agent doit-il retenir ?", stop: ".",
		},
		{
			code: "pt", markers: "não|sempre|nunca|por favor|os|uma|para|com|em|você|que|de|arquivos",
			forbids: "^não|pare de", lasts: "nunca|sempre|a partir de agora", leadIns: "por favor|e|sim|não", pointers: "isso|isto|funciona|é|está|sei|ainda|^o|falha",
			exception: "%s, a menos que eu aprove antes", question: "Qual destas o agente deve lembrar?", stop: ".",
		},
		{
			code: "it", markers: "non|sempre|mai|il|gli|che|una|per|con|usa|usare|della|di|favore",
			forbids: "^non|smetti di", lasts: "mai|sempre|d'ora in poi", leadIns: "no|e|sì", pointers: "questo|quello|funziona|è|so|ancora|adesso|^il|^la|fallisce",
			exception: "%s, a meno che io non lo approvi prima", question: "Quale di queste deve ricordare l'agente?", stop: ".",
		},
		{
			code: "nl", markers: "niet|altijd|nooit|geen|het|een|gebruik|nee|voor|van|alsjeblieft",
			forbids: "niet|geen", lasts: "nooit|altijd|voortaan", leadIns: "nee|en|ja", pointers: "dit|dat|is|werkt|ik|nog",
			exception: "%s, tenzij ik vooraf toestemming geef", question: "Welke hiervan moet de agent onthouden?", stop: ".",
		},
		{
			code: "pl", markers: "nie|zawsze|nigdy|się|używaj|użyj|proszę|jest|zamiast|dla|plików",
			forbids: "^nie|przestań", lasts: "nigdy|zawsze|od teraz", leadIns: "nie|i|tak|proszę", pointers: "to|tego|działa|jest|wiem|jeszcze|ma",
			exception: "%s, chyba że się na to zgodzę", question: "Którą z tych zasad agent ma zapamiętać?", stop: ".",
		},
	}
})

// languageOf is nil for English, and for any language that has no entry.
func languageOf(text string) *language {
	all := languages()
	var letters, others int
	for _, r := range text {
		if r >= 0x400 && unicode.IsLetter(r) {
			others++
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	if others*8 > letters {
		for i := range all {
			if all[i].script != nil && strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, all[i].script...) }) {
				return &all[i]
			}
		}
		return nil
	}
	scores, best, inEnglish := make([]int, len(all)), 0, 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if isFiller(word) {
			inEnglish++
		}
		for _, i := range languagesByMarker()[word] {
			// A marker that English could not spell tells on its own.
			if scores[i] += min(1+len(word)-utf8.RuneCountInString(word), markersNeeded); scores[i] > scores[best] {
				best = i
			}
		}
	}
	if scores[best] < markersNeeded || scores[best] <= inEnglish {
		return nil
	}
	return &all[best]
}

var languagesByMarker = sync.OnceValue(func() map[string][]int {
	byMarker := map[string][]int{}
	for i, l := range languages() {
		for marker := range strings.SplitSeq(l.markers, "|") {
			byMarker[marker] = append(byMarker[marker], i)
		}
	}
	return byMarker
})

// holds looks for any of a list in a text; ^ and $ tie an entry to its ends.
func (l *language) holds(text, list string) bool {
	gap := " "
	if strings.ContainsFunc(l.forbids, isUnspaced) {
		gap = ""
	}
	text = gap + "^" + strings.ReplaceAll(strings.ToLower(text), ",", "") + "$" + gap
	loose := gap + strings.Trim(text, " ^$") + gap
	return list != "" && slices.ContainsFunc(strings.Split(list, "|"), func(entry string) bool {
		return strings.Contains(loose, gap+entry+gap) || strings.ContainsAny(entry, "^$") && strings.Contains(text, gap+entry+gap)
	})
}

func (l *language) parse(s sentence) []Instruction {
	words, text := s.words, s.text
	for len(words) > 1 && slices.Contains(strings.Split(l.leadIns, "|"), words[0].lower) && (words[0].pause || !l.holds(words[0].lower+" …", l.forbids)) {
		_, text, _ = strings.Cut(text, words[0].text)
		words = words[1:]
	}
	text = strings.Trim(text, " ,.!:;，、。！\\")
	forbids, lasts, length := l.holds(text, l.forbids), l.holds(text, l.lasts), utf8.RuneCountInString(text)
	if s.asks || !forbids && !lasts || length < minForeign || length > maxForeign || l.holds(text, l.pointers) ||
		l.insists != "" && !l.holds(text, l.insists) || words.has(isReference) {
		return nil
	}
	words = slices.DeleteFunc(slices.Clone(words), func(w word) bool { return len(languagesByMarker()[w.lower]) > 0 })
	instruction := Instruction{Language: l.code, Forbids: forbids, Action: text, Strength: General, Sentence: s.text}
	if instruction.wants = topicOf(words); lasts {
		instruction.Strength = Lasting
	}
	return []Instruction{instruction}
}
