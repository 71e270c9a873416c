package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"askback/flows/moment"
	"askback/ui/theme"
)

func (a *app) agreementCommand() *cobra.Command {
	var check, reviewFirst bool
	cmd := &cobra.Command{
		Use:   "agreement",
		Short: "Measure how often you agree with the labels",
		Long: fmt.Sprintf(`Each kind must be right in %.0f%% of a random sample of at least %d, for each
labeler. Until you have reviewed that many, a kind is "not known yet".`, moment.Target*100, moment.SampleSize),
		Example: `  askback moments agreement --review
  askback moments agreement --check`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.agreement(reviewFirst, check) },
	}
	cmd.Flags().BoolVar(&reviewFirst, "review", false, "first review what the sample still needs")
	cmd.Flags().BoolVar(&check, "check", false, "exit 1 on a shortfall, or while it is not known yet")
	return cmd
}

func (a *app) agreement(reviewFirst, check bool) error {
	here, filter, err := a.momentScope(momentFlags{})
	if err == nil && reviewFirst {
		err = a.reviewSample(here, filter.Project)
	}
	if err != nil {
		return err
	}
	agreement, err := moment.MeasureAgreement(here.store, filter.Project)
	switch {
	case err != nil:
	case a.flags.json:
		err = a.printJSON(agreement)
	case len(agreement.Kinds) == 0:
		a.say("Agreement is not known yet. %s", noMoments)
	default:
		a.printAgreement(agreement)
	}
	if err == nil && check && agreement.Standing != moment.Pass {
		return exitStatus(exitFailed)
	}
	return err
}

func (a *app) reviewSample(here *place, project string) error {
	if a.mode() == cannotAsk || a.flags.json {
		return errors.New("--review has to ask you\nRun it in a terminal or with --plain, and without --json")
	}
	sitting, err := moment.StartSample(here.store, project)
	if err != nil || sitting.Done() {
		return err
	}
	return a.sit(sitting)
}

func (a *app) printAgreement(agreement moment.Agreement) {
	a.say("%s", theme.Strong(fmt.Sprintf("Agreement: each kind must reach %.0f%%, on a random sample of %d or more", agreement.Target*100, agreement.SampleSize)))
	var rows [][]string
	for i, kind := range agreement.Kinds {
		if i == 0 || kind.Labeler != agreement.Kinds[i-1].Labeler {
			rows = append(rows, nil, append([]string{theme.Strong(theme.Line(kind.Labeler))}, dimmed("moments", "agreed", "", "95% interval")...))
		}
		rows = append(rows, []string{
			"  " + theme.Line(string(kind.Kind)), theme.Number(kind.Moments), fmt.Sprintf("%d of %d", kind.Agreed, kind.Reviewed),
			percent(kind.Rate), interval(kind.Share), standingWord(kind.Standing),
		})
	}
	a.say("%s\n\nOverall: %s.", theme.Columns(rows), standingWord(agreement.Standing))
	if agreement.ToReview > 0 {
		a.say("The sample needs %s: %s", theme.Count(agreement.ToReview, "more review"), theme.Accent("askback moments agreement --review"))
	}
}

func standingWord(standing moment.Standing) string {
	switch standing {
	case moment.Pass:
		return theme.Good("pass")
	case moment.Short:
		return theme.Bad("falls short")
	}
	return theme.Dim("not known yet")
}

func dimmed(cells ...string) []string {
	for i, cell := range cells {
		cells[i] = theme.Dim(cell)
	}
	return cells
}

func percent(rate *float64) string {
	if rate == nil {
		return ""
	}
	return fmt.Sprintf("%3.0f%%", *rate*100)
}

func interval(share moment.Share) string {
	if share.Rate == nil {
		return ""
	}
	return fmt.Sprintf("%.0f-%.0f%%", *share.Low*100, *share.High*100)
}
