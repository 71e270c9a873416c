package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"askback/flows/model"
	"askback/ui/settings"
	"askback/ui/theme"
	"askback/ui/tui"
	"askback/ui/tui/offer"
)

// model returns the model that the person picked, or nil.
func (a *app) model() (model.Client, error) {
	config, err := a.settings()
	if err != nil {
		return nil, err
	}
	client, err := a.modelNamed(a.modelSpec(config), config)
	switch {
	case !errors.Is(err, model.ErrBadSpec):
		return client, err
	case a.flags.model != "":
		return nil, usagef("--model: %w", err)
	case a.getenv("ASKBACK_MODEL") != "":
		return nil, usagef("ASKBACK_MODEL: %w", err)
	}
	return nil, fmt.Errorf("%s: %w", a.personalSettingsPath(), err)
}

// modelSpec is empty until the person has picked a model, or none.
func (a *app) modelSpec(config *settings.Settings) string {
	return cmp.Or(a.flags.model, a.getenv("ASKBACK_MODEL"), config.Model)
}

func (a *app) modelNamed(spec string, config *settings.Settings) (model.Client, error) {
	return model.New(spec, model.Config{
		Getenv: a.getenv, Timeout: config.ModelTimeout.Duration, ContextTokens: config.ContextTokens,
		OllamaHost: config.OllamaHost, OpenAIBaseURL: config.OpenAIBaseURL, AnthropicBaseURL: config.AnthropicBaseURL,
	})
}

// reportUsage says on standard error what calls cost, if any were made.
func (a *app) reportUsage(usage model.Usage) {
	if usage.Calls > 0 {
		a.note("%s", theme.Dim(usageSentence(usage)))
	}
}

func usageSentence(usage model.Usage) string {
	calls := theme.Count(usage.Calls, "call")
	if usage.Retries > 0 {
		calls += " (" + theme.Count(usage.Retries, "retry", "retries") + " included)"
	}
	tokens, cost := "tokens not reported", "cost not reported"
	if usage.InputTokens+usage.OutputTokens > 0 {
		tokens = theme.Number(usage.InputTokens) + " tokens in, " + theme.Number(usage.OutputTokens) + " out"
	}
	if usage.CostUSD > 0 {
		cost = fmt.Sprintf("cost $%.4f", usage.CostUSD)
	}
	return "Model: " + strings.Join([]string{calls, tokens, cost}, " · ")
}

// dueOffer is the first-run offer. It is not due once the person has chosen,
// or when no agent is installed.
func (a *app) dueOffer(sending offer.Sending) (question offer.Offer, due bool) {
	config, err := a.settings()
	if err != nil || a.modelSpec(config) != "" || a.home() == "" {
		return question, false
	}
	here, _ := a.place() // the settings were found through it
	question = offer.Offer{Sending: sending, SettingsPath: here.shortPath(a.personalSettingsPath())}
	for _, spec := range model.Installed() {
		if client, err := a.modelNamed(spec, config); err == nil {
			question.Agents = append(question.Agents, offer.Agent{Spec: spec, Destination: client.Destination()})
		}
	}
	return question, len(question.Agents) > 0
}

// offerScreen returns the first-run offer, or nil when it is not due. After the
// choice is remembered, next gets the model (nil when declined) and returns the
// screen to go on to, or nil to go back.
func (a *app) offerScreen(sending offer.Sending, next func(model.Client) (tui.Screen, error)) tui.Screen {
	question, due := a.dueOffer(sending)
	if !due {
		return nil
	}
	return offer.New(question, func(spec string) (tui.Screen, error) {
		client, err := a.rememberModel(spec)
		if err != nil {
			return nil, err
		}
		return next(client)
	})
}

// modelOrOffer is model for a command that may make the first-run offer. Piped
// input is never taken for consent.
func (a *app) modelOrOffer(sending offer.Sending) (model.Client, error) {
	question, due := a.dueOffer(sending)
	switch {
	case !due || a.mode() == cannotAsk || a.inputIsPiped() || a.flags.json:
		return a.model()
	case a.mode() == askByLine:
		a.say("%s\n", question.Text(a.width()))
		spec := question.Agents[0].Spec
		accepted, err := a.confirm("Use " + spec + "?")
		if err != nil {
			return nil, err
		}
		if !accepted {
			spec = model.None
		}
		return a.rememberModel(spec)
	}
	var chosen bool
	err := a.show(a.offerScreen(sending, func(model.Client) (tui.Screen, error) {
		chosen = true
		return nil, nil
	}))
	if err != nil || !chosen {
		return nil, cmp.Or(err, error(exitStatus(exitFailed)))
	}
	return a.model()
}

func (a *app) rememberModel(spec string) (model.Client, error) {
	config, err := a.settings()
	if err != nil {
		return nil, err
	}
	if err := settings.RememberModel(a.personalSettingsPath(), spec); err != nil {
		return nil, err
	}
	config.Model = spec
	return a.model()
}
