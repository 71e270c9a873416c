package model

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const maxQuotedFault = 300 // characters of a service's own message

// fault is an error with its own wording, and a class that errors.Is can find.
type fault struct {
	class   error
	message string
}

func (f fault) Error() string { return f.message }
func (f fault) Unwrap() error { return f.class }

func unavailablef(format string, args ...any) error {
	return fault{ErrUnavailable, fmt.Sprintf(format, args...)}
}

func invalidf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalidAnswer, fmt.Sprintf(format, args...))
}

// stopFault says why a model stopped before its answer was whole, if it did.
func stopFault(reason string) error {
	switch reason {
	case "max_tokens", "length", "model_context_window_exceeded":
		return invalidf("it was truncated, cut short at the model's token limit")
	case "refusal", "content_filter":
		return invalidf("the model refused to answer")
	}
	return nil
}

// serviceFault words what a program or a server reported. The status is HTTP's,
// or zero; login is the step that renews this service's login.
func serviceFault(who string, status int, message, login string) error {
	said := brief(message)
	if status != 0 {
		said = strings.TrimSuffix(fmt.Sprintf("%d %s: %s", status, http.StatusText(status), said), ": ")
	}
	switch {
	case isOutOfCredit(status, message):
		return unavailablef("%s has no quota or credit left: %s\nCheck your plan, or pick another --model", who, said)
	case status == http.StatusUnauthorized, status == http.StatusForbidden,
		mentions(message, "login", "log in", "logged in", "sign in", "unauthorized", "authenticat", "api key", "oauth"):
		return unavailablef("%s did not accept your login or key: %s\n%s", who, said, login)
	case status == http.StatusTooManyRequests, mentions(message, "rate limit", "too many requests"):
		return unavailablef("%s is limiting your rate of calls: %s\nWait a little and try again", who, said)
	case status == http.StatusNotFound:
		return unavailablef("%s does not know this model or address: %s\nCheck the name after the colon in --model", who, said)
	case status == http.StatusRequestEntityTooLarge, mentions(message, "context size", "context_size", "context length", "context window", "too long"):
		return fmt.Errorf("the request is too long for %s: %s\nLower context_tokens in your settings, or give the model a larger context", who, said)
	case mentions(message, "unknown option", "unexpected argument", "unknown feature", "unknown configuration field"):
		return unavailablef("this version of %s lacks an option that keeps a call private: %s\nUpdate it and try again", who, said)
	}
	return fmt.Errorf("%s failed: %s\nTry again, or pick another --model", who, said)
}

func isOutOfCredit(status int, message string) bool {
	return status == http.StatusPaymentRequired ||
		mentions(message, "insufficient_quota", "credit balance", "usage limit", "spend limit", "hit your limit")
}

func mentions(message string, phrases ...string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
}

// brief is the start of a message, on one line. It ends between words, since
// half a key would no longer be recognised and removed.
func brief(message string) string {
	var kept []string
	length := 0
	for word := range strings.FieldsSeq(message) {
		if length += len(word) + 1; length > maxQuotedFault {
			return strings.Join(append(kept, "…"), " ")
		}
		kept = append(kept, word)
	}
	return strings.Join(kept, " ")
}

// withoutKeys takes out the keys that a service may have echoed.
func withoutKeys(err error, getenv func(string) string) error {
	if err == nil {
		return nil
	}
	message := err.Error()
	for _, name := range []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "OPENAI_API_KEY", "CODEX_API_KEY"} {
		if key := strings.TrimSpace(getenv(name)); len(key) >= 6 {
			message = strings.ReplaceAll(message, key, "[key]")
		}
	}
	if message == err.Error() {
		return err
	}
	return fault{errors.Unwrap(err), message}
}
