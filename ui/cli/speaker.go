package cli

import (
	"strings"

	"askback/flows/probe"
	"askback/store"
	"askback/ui/theme"
)

const shownSpeakers = 8

// warnOfUnknownSpeaker says so when the person's name fits nobody in the
// meetings, or several people. The scan goes on as if no name were given.
func (a *app) warnOfUnknownSpeaker(request probe.Request) error {
	if request.Speaker == "" {
		return nil
	}
	return a.openedStore.View(func(tx *store.Tx) error {
		speakers, err := request.Strangers(tx)
		if len(speakers) > shownSpeakers {
			speakers = append(speakers[:shownSpeakers], "…")
		}
		if len(speakers) > 0 {
			a.warn("the speaker %q is not exactly one of those in the meeting: %s", request.Speaker, theme.Line(strings.Join(speakers, "; ")))
		}
		return err
	})
}
