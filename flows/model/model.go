// Package model calls the language model that the person picked. A client
// makes one call for one request: after an invalid answer its caller decides.
package model

import (
	"context"
	"encoding/json"
	"errors"
)

// ErrInvalidAnswer marks a call that went through but whose answer breaks the
// schema. Any other error is a fault of the program, the login or the network.
var ErrInvalidAnswer = errors.New("the model's answer is not valid")

// Request is one question for a model.
type Request struct {
	Instructions string          // askback's own words, from prompts/
	Data         json.RawMessage // redacted, untrusted text, quoted as JSON
	Schema       json.RawMessage // JSON Schema of the answer
	MaxTokens    int             // of the answer; zero means a short one
}

// Usage is what calls cost, as far as the service says.
type Usage struct {
	Calls        int     `json:"calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	CostUSD      float64 `json:"cost_usd"`
}

// Add counts more calls.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.InputTokens += more.InputTokens
	u.OutputTokens += more.OutputTokens
	u.CostUSD += more.CostUSD
}

// Client is a model behind a program or an endpoint.
type Client interface {
	// Ask makes one call, checks the answer against the schema and decodes it
	// into answer. The usage is meaningful beside an error too.
	Ask(ctx context.Context, request Request, answer any) (Usage, error)
	// Name is the model alone: "sonnet" for claude:sonnet.
	Name() string
	// Destination says where text goes, for the person to read.
	Destination() string
	// ContextTokens is how much data suits one request.
	ContextTokens() int
}
