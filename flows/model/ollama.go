package model

import (
	"cmp"
	"context"
	"net"
	"path"
	"strconv"
	"strings"
)

const (
	ollamaPort          = "11434"
	ollamaContext       = 4_096 // its smallest default
	fewestContextTokens = 1_000
	mostBytesPerToken   = 6
)

// ollama is a chat server that cuts a long prompt without saying so.
type ollama struct{ *chat }

func newOllama(model string, config Config) (backend, error) {
	base := strings.TrimSpace(cmp.Or(config.Getenv("OLLAMA_HOST"), config.OllamaHost, "localhost"))
	bare := !strings.Contains(base, "://")
	if bare {
		base = "http://" + base
	}
	server, err := newEndpoint(base, "OLLAMA_HOST (or ollama_host)")
	if err != nil {
		return nil, err
	}
	if bare {
		// As Ollama reads it: "host", "host:port" or ":port".
		server.url.Host = net.JoinHostPort(cmp.Or(server.url.Hostname(), "localhost"), cmp.Or(server.url.Port(), ollamaPort))
	}
	if path.Base(server.url.Path) != "v1" {
		server.url = server.url.JoinPath("v1")
	}
	server.url = server.url.JoinPath("chat", "completions")
	server.login = "Check that OLLAMA_HOST names your own server"
	server.absent = "Start it with `ollama serve`, or check OLLAMA_HOST"
	length, _ := strconv.Atoi(config.Getenv("OLLAMA_CONTEXT_LENGTH")) // zero when not set
	// The other half is for the instructions and the answer.
	tokens := min(max(length, ollamaContext)/2, hostedContext)
	return ollama{&chat{endpoint: server, model: model, tokens: tokens}}, nil
}

func (o ollama) call(ctx context.Context, request Request) (string, Usage, error) {
	answer, usage, err := o.chat.call(ctx, request)
	sent := len(request.Instructions) + len(request.Data)
	if read := usage.InputTokens; read >= fewestContextTokens && read < sent/mostBytesPerToken {
		return "", usage, unavailablef("Ollama truncated the prompt to %d tokens, so its answer was dropped\n"+
			"Raise OLLAMA_CONTEXT_LENGTH on the server, or lower context_tokens in your settings", read)
	}
	return answer, usage, err
}
