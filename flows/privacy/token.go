package privacy

import "strings"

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
	if run := (span{start, end}); looksRandom(s.slice(run)) {
		s.suspects = append(s.suspects, run)
		s.botToken(run)
	}
}

// botToken removes the tokens of Telegram bots and Discord webhooks, which follow a numeric id.
func (s *search) botToken(run span) {
	text := s.slice(run)
	if id := skipBack(s.text, run.start-1, isDigit); strings.HasPrefix(text, "AA") && byteAt(s.text, run.start-1) == ':' && run.start-id > 8 {
		s.removeSecret(span{id, skip(s.text, run.start, isName)})
	} else if _, address, ok := strings.Cut(text, "/api/webhooks/"); ok && strings.Contains(text, "discord") {
		start := run.end - len(address) + strings.IndexByte(address, '/') + 1
		if end := skip(s.text, start, isName); end-start > 2*shortestToken {
			s.removeSecret(span{start, end})
		}
	}
}

// issuedToken returns the length of the token that run starts with, going by its issuer's prefix, or 0.
// gitleaks knows these by their exact length, and so misses one that was cut off or has a newer format.
func issuedToken(run string) int {
	prefix, dotted := issuerPrefix(run)
	if prefix == 0 {
		return 0
	}
	end := prefix
	for end < len(run) && (isName(run[end]) || dotted && run[end] == '.' && isName(byteAt(run, end+1))) {
		end++
		if end == reach && !looksRandom(run[prefix:end]) {
			return 0
		}
	}
	if body := run[prefix:end]; len(body) < 10 || !looksRandom(body) && !mixesDigitsIn(body) {
		return 0
	}
	return end
}

func mixesDigitsIn(body string) bool {
	tail := body[skipBack(body, len(body), isAlnum):]
	return len(tail) >= 12 && some(tail, isDigit)
}

// issuerPrefix returns the length of the prefix that run starts with, and whether such tokens hold dots.
func issuerPrefix(run string) (length int, dotted bool) {
	if len(run) < shortestToken {
		return 0, false
	}
	switch run[:3] {
	case "sk-", "hf_", "r8_":
		return 3, false
	case "eyJ", "SG.":
		return 3, strings.Contains(run[3:min(len(run), reach)], ".") || run[0] == 'S'
	}
	switch run[:4] {
	case "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "gsk_", "xai-", "npm_", "sbp_", "ntn_", "AIza", "AKIA", "ASIA":
		return 4, false
	case "hvs.", "ya29":
		return 4, true
	}
	for _, prefix := range [...]string{
		"github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-", "xoxs-", "xoxc-", "xapp-", "sk_live_", "sk_test_", "rk_live_", "rk_test_",
		"whsec_", "pypi-Ag", "dckr_pat_", "GOCSPX-", "tskey-", "tvly-", "pplx-", "nvapi-", "lsv2_", "wandb_v1_", "sb_secret_", "shpat_", "dop_v1_",
	} {
		if run[0] == prefix[0] && strings.HasPrefix(run, prefix) {
			return len(prefix), false
		}
	}
	return 0, false
}
