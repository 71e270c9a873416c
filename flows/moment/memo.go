package moment

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

const (
	percentage = `(?:\d+ ?(?:-|–|to) ?)?(\d+(?:[.,]\d+)?) ?(?:%|percent\b|per cent\b|pct\b)`
	// What may stand between "confidence" and its figure: "in this is about", ": high (~".
	linkWords = `(?:(?: (?:in|that|of|for|on) [^.,;:%\n]{1,60}?(?: is| at|:))|[^\pL\d.;%]|\([\pL -]{1,20}\)|` +
		`\b(?:level|score|rating|estimate|here|in|this|that|it|is|stands|sits|at|the|of|about|around|roughly|approx\.?|approximately|` +
		`maybe|only|say|over|above|very|fairly|high|medium|moderate|low|likely))*?`
	// "100% of the tests" is a share, which the second group catches.
	figureAfter = linkWords + percentage + `( of\b)?`
	// A chance of success is a confidence. A chance of an outage is not.
	ofSuccess = `(?: of (?:success|working|being (?:right|correct))| (?:that|it|this|to)\b| ?[^\pL ]|$)`
)

var (
	// Code and quotations are not the agent's own statement.
	notProse     = pattern("(?ms)^ *```.*?(?:^ *```|\\z)|`[^`\n]*`")
	figureAsCode = pattern("`(~?[\\d.]+ ?%)`")

	// misleading phrases hold one of the words below in another sense, or deny it.
	misleading = pattern(strings.Join([]string{
		`confidence[ -](?:interval|bound|band|threshold|limit|region)s?|make sure|(?:not|n't|never)(?: be)? 100 ?% ?\w+`,
		`\b(?:classifier|model|detector|prediction|ocr)(?:'s)? confidence|\b(?:predict|classifi|detect)(?:s|es|ed)\b[^.\n]{0,40}% confidence`,
		`\b(?:you|your|as|no|can't|cannot) (?:recommend|suggest|propos|advi[sc])\w*`,
		`\bsuggests\b|\b(?:logs|results|numbers|data|tests|traces) suggest\b|\b(?:we|you) should (?:see|get|know|have|now|be)\b`,
		`\b(?:i|we)(?:'d| would) (?:like|love|need|say|guess|expect|estimate|put|have|be|bet|appreciate|already|\w+[^e]ed)\b`,
		`\bno (?:decision|approval|action)\b|anything else\?|\bwhy\?|let me know if (?:anything|something|there|you (?:have|need|see|hit|run))`,
	}, "|"))

	recommends = pattern(`(?m)\b(?:recommend|suggest|propos(?:e|al|ing)|advi[sc]e\b|(?:i|we)(?:'d| would) \w|(?:we|you) (?:should|ought)\b|` +
		`i(?:'m| am)? (?:lean|favou?r|prefer|vote)|my (?:pick|vote|choice|preference|call)\b|let's (?:go with|use|pick|choose)|` +
		`the (?:best|better) (?:option|choice|approach|way)|is (?:the )?best\b|rec ?:|` +
		`empfehl|recomi?end|recommand)|建议|推荐|推奨|おすすめ`)

	statesConfidence = pattern(`(?:\b(?:confidence|confident|conf\b|certainty|(?:fairly|pretty|quite|i'm|i am) (?:sure|certain)|` +
		`konfidenz|confian[zcç][ae])|置信度|信心|確信度)` + figureAfter + `|` +
		percentage + `[ )+]*(?:confiden|sure\b|certain|convinced|sicher\b|segur[oa]\b|sûr|的?把握)`)
	statesChance = pattern(`(?m)\b(?:probability|likelihood|odds|chances?)(?: of (?:success|working)|:| at| is| are)` + figureAfter + `|` +
		percentage + `[ )+]*(?:likely|chance|probability)` + ofSuccess)
	anyFigure = pattern(percentage)

	asksForDecision = pattern(`(?m)\?(?:[\s)"']|$)|？|\b(?:your (?:call|decision|choice|approval|go|ok|sign-off|confirmation)\b|up to you|` +
		`let me know|say (?:the word|yes|go)|tell me (?:which|whether|if|how|to)|(?:decision|approval) (?:is )?(?:needed|required|requested|for you)|` +
		`need (?:a (?:decision|yes|go)|you to (?:decide|choose|pick|confirm|approve))|please (?:confirm|decide|choose|pick|approve|advise)|` +
		`(?:approve|accept|confirm)(?:,| or| ?/) ?(?:reject|modify|decline|veto)|(?:decision|decide|ask) ?:)|` +
		`(?:^|\. )\W*(?:choose|pick|approve|confirm|(?:you )?decide|reply|(?:shall|should|may) (?:i|we)|do you|want me to)\b|^\W*decision\W*$`)
)

// readMemo reports whether the agent's text recommends something, states a
// confidence in percent, and asks for a decision; and if so, that confidence.
func readMemo(agent string) (percent float64, isMemo bool) {
	text := strings.ToLower(agent)
	if !slices.ContainsFunc([]string{"%", "％", "percent", "per cent", "pct"}, func(sign string) bool { return strings.Contains(text, sign) }) {
		return 0, false
	}
	text = misleading().ReplaceAllString(plainProse(figureAsCode().ReplaceAllString(text, "$1")), ";")
	recommendation := recommends().FindStringIndex(text)
	if recommendation == nil || !asksForDecision().MatchString(text) {
		return 0, false
	}
	// Where several options have a figure, the recommended one's comes after the
	// start of the line that recommends it.
	line := strings.LastIndexByte(text[:recommendation[0]], '\n') + 1
	for _, search := range []struct {
		wording *regexp.Regexp
		text    string
	}{
		{statesConfidence(), text[line:]}, {statesConfidence(), text}, {anyFigure(), confidenceCell(text)},
		{statesChance(), text[line:]}, {statesChance(), text},
	} {
		if percent, found := firstFigure(search.wording, search.text); found {
			return percent, true
		}
	}
	return 0, false
}

// firstFigure skips a match with more than a number in its groups.
func firstFigure(wording *regexp.Regexp, text string) (percent float64, found bool) {
	for _, match := range wording.FindAllStringSubmatch(text, -1) {
		percent, err := strconv.ParseFloat(strings.Replace(strings.Join(match[1:], ""), ",", ".", 1), 64)
		if err == nil && percent <= 100 {
			return percent, true
		}
	}
	return 0, false
}

// confidenceCell is where a table's column of confidence meets its recommended row, or its only one.
func confidenceCell(text string) string {
	column := -1
	var figures []string
	for line := range strings.Lines(text) {
		switch cells := strings.Split(line, "|"); {
		case len(cells) < 3:
		case column < 0:
			column = slices.IndexFunc(cells, func(cell string) bool { return strings.Contains(cell, "confidence") })
		case column >= len(cells) || !anyFigure().MatchString(cells[column]):
		case recommends().MatchString(line):
			return cells[column]
		default:
			figures = append(figures, cells[column])
		}
	}
	if len(figures) != 1 {
		return ""
	}
	return figures[0]
}

func plainProse(text string) string {
	return strings.NewReplacer("*", "", "_", " ", "’", "'", "\u00a0", " ", "\u202f", " ", "％", "%").Replace(notProse().ReplaceAllString(text, " "))
}
