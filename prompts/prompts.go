// Package prompts holds every text that askback gives to a model or an agent,
// with the schemas of the answers. Each Go file embeds those of one job.
package prompts

// Prompt is what a model is told, and the JSON Schema of its answer.
type Prompt struct {
	Instructions string
	Schema       []byte
}
