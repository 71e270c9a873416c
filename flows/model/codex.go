package model

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"askback/store/disk"
)

const codexLogin = "Run `codex login` and try again"

// codex is Codex CLI's exec mode, with no tools and no saved session.
type codex struct {
	model  string
	getenv func(string) string
}

func (codex) destination() string { return "OpenAI, through your own `codex` and its login" }
func (codex) contextTokens() int  { return hostedContext }

func (c codex) call(ctx context.Context, request Request) (answer string, usage Usage, err error) {
	args := []string{
		"exec", "--json", "--ephemeral", "--skip-git-repo-check", "-s", "read-only",
		"--disable", "shell_tool", "--disable", "multi_agent", "--disable", "goals", "--disable", "view_image",
		"-c", `web_search="disabled"`,
	}
	if c.model != "" {
		args = append(args, "-m", c.model)
	}
	var result printed
	err = inEmptyFolder(func(dir string) (err error) {
		schema, empty := filepath.Join(dir, "schema.json"), filepath.Join(dir, "empty")
		if err = os.WriteFile(schema, []byte(request.schema()), 0o600); err == nil {
			err = os.Mkdir(empty, 0o700)
		}
		if err != nil {
			return unavailablef("%v", disk.Explain("write in", dir, err))
		}
		result, usage, err = program{
			name: "codex", args: append(args, "--output-schema", schema, "-"), dir: empty,
			input: strings.TrimSpace(request.Instructions) + "\n\nThe data:\n" + request.data(),
		}.run(ctx)
		return err
	})
	if err != nil {
		return "", usage, err
	}
	return readCodex(result)
}

// readCodex reads the stream of events. Output with none is the answer itself.
func readCodex(result printed) (string, Usage, error) {
	usage := Usage{Calls: 1}
	answer, failure, notice := result.out, "", ""
	for line := range strings.Lines(result.out) {
		if !isJSON(line) {
			continue
		}
		event := gjson.Parse(line)
		switch item := event.Get("item.type").Str; item {
		case "agent_message":
			answer = event.Get("item.text").String()
		case "command_execution", "file_change", "mcp_tool_call", "web_search":
			return "", usage, unavailablef("codex used a tool (%s) although all were switched off, so its answer was dropped\nUpdate it, or pick another --model", item)
		}
		switch event.Get("type").Str {
		case "thread.started", "turn.started":
			answer = ""
		case "turn.completed":
			usage.InputTokens += int(event.Get("usage.input_tokens").Int())
			usage.OutputTokens += int(event.Get("usage.output_tokens").Int())
		case "turn.failed":
			failure = errorMessage(line)
		case "error":
			notice = errorMessage(line) // may only say that it is reconnecting
		}
	}
	switch {
	case failure != "":
	case notice != "" && (result.exit != nil || answer == ""):
		failure = notice
	case result.exit != nil:
		failure = result.complaint()
	default:
		return answer, usage, nil
	}
	return "", usage, serviceFault("codex", 0, failure, codexLogin)
}
