package privacy

import (
	"strings"
	"sync"
)

// shortestToken is the length from which a run of token characters is examined on its own.
const shortestToken = 14

// token examines the run of token characters that ends at end.
func (s *search) token(end int) {
	start := end
	for start > 0 && isToken(s.text[start-1]) {
		start--
	}
	if byteAt(s.text, start-1) == '\\' && oneOf(s.text[start], "nrt") {
		start++ // an escaped line break, as in JSON
	}
	for i := start; i < end-shortestToken+1; i++ {
		if i > start && isAlnum(s.text[i-1]) {
			continue
		}
		if n := issuedToken(s.text[i:end]); n > 0 {
			s.removeSecret(span{i, i + n})
			i += n
		}
	}
	run := span{start, end}
	s.botToken(run)
	// A 1Password key is short groups of capitals, which look like a CONSTANT-NAME.
	if looksRandom(s.slice(run)) || strings.HasPrefix(s.slice(run), "A3-") {
		s.suspects = append(s.suspects, run)
		s.awsSecret(run)
	}
}

// botToken removes the tokens of Telegram bots and of Discord's and Slack's webhooks, which follow an id.
func (s *search) botToken(run span) {
	text := s.slice(run)
	if strings.HasPrefix(text, "AA") && byteAt(s.text, run.start-1) == ':' {
		if id := skipBack(s.text, run.start-1, isDigit); run.start-id > 8 {
			s.removeSecret(span{id, skip(s.text, run.start, isName)})
		}
	} else if _, address, ok := strings.Cut(text, "/api/webhooks/"); ok && strings.Contains(text, "discord") {
		start := run.end - len(address) + strings.IndexByte(address, '/') + 1
		if end := skip(s.text, start, isName); end-start > 2*shortestToken {
			s.removeSecret(span{start, end})
		}
	} else if strings.HasPrefix(text, "//hooks.slack.com/services/") {
		if last := (span{run.start + strings.LastIndexByte(text, '/') + 1, skipBack(s.text, run.end, anyOf("."))}); isGenerated(s.slice(last)) {
			s.removeSecret(last)
		}
	}
}

// awsSecret removes the 40 characters that follow an access key id, which have no prefix of their own.
func (s *search) awsSecret(run span) {
	key := strings.TrimRight(s.slice(run), ".")
	if len(key) == 40 && all(key, isBase64) && some(key, isUpper) && strings.Contains(s.text[max(0, run.start-leadIn):run.start], "AKIA") {
		s.removeSecret(span{run.start, run.start + len(key)})
	}
}

// issuer is how the tokens of one service start. gitleaks knows these by their exact length, and so
// misses one that was cut off or has a newer format.
type issuer struct {
	prefix    string
	dotted    bool // its tokens hold dots
	ambiguous bool // ordinary names start like this too: hf_hub_download
}

// issuers are listed by their first byte, since every long word is looked up.
var issuers = sync.OnceValue(func() *[256][]issuer {
	var byFirst [256][]issuer
	add := func(kind issuer, prefixes ...string) {
		for _, kind.prefix = range prefixes {
			byFirst[kind.prefix[0]] = append(byFirst[kind.prefix[0]], kind)
		}
	}
	add(issuer{},
		"sk-ant-", "sk-proj-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-",
		"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xoxc-", "xapp-", "AIza", "AKIA", "GOCSPX-", "pypi-Ag", "dckr_pat_", "sb_secret_", "shpat_", "dop_v1_")
	add(issuer{ambiguous: true}, "sk-", "hf_", "r8_", "gsk_", "xai-", "npm_", "sbp_", "ntn_", "ASIA", "tskey-", "tvly-", "pplx-", "nvapi-", "lsv2_")
	add(issuer{ambiguous: true, dotted: true}, "eyJ", "SG.", "hvs.", "ya29.")
	return &byFirst
})

// issuedToken returns the length of the token that run starts with, going by its prefix, or 0.
func issuedToken(run string) int {
	for _, by := range issuers()[run[0]] {
		if run[1] == by.prefix[1] && strings.HasPrefix(run, by.prefix) {
			return by.tokenIn(run)
		}
	}
	return 0
}

func (by issuer) tokenIn(run string) int {
	inToken := func(c byte) bool { return isName(c) || by.dotted && c == '.' }
	end := skip(run, len(by.prefix), inToken)
	body := strings.TrimRight(run[len(by.prefix):end], ".")
	tail := body[skipBack(body, len(body), isAlnum):]
	generated := looksRandom(body) || len(tail) >= 20 && !isCode(tail) || len(tail) >= 12 && some(tail, isDigit)
	if len(body) < 10 || endsWith(body, "xxxx", "_here", "-here") > 0 || by.ambiguous && !generated {
		return 0
	}
	for end < len(run) && inToken(run[end]) {
		end++
	}
	return len(strings.TrimRight(run[:end], "."))
}
