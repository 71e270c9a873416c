package dispatch

import "encoding/json"

// Classification is the verdict on a step that ran to its end. It is computed
// once, and every reader uses the stored value. Empty, which is null in JSON,
// is no verdict.
type Classification string

// The verdicts.
const (
	Passed                 Classification = "passed"
	Failed                 Classification = "failed"
	ExpectedFailure        Classification = "expected_failure"
	UnexpectedPass         Classification = "unexpected_pass"
	GreenReportNonzeroExit Classification = "green_report_nonzero_exit"
)

func classify(expect Expectation, status int, reportIsGreen bool) Classification {
	switch {
	case status == 0 && expect == Red:
		return UnexpectedPass
	case status == 0:
		return Passed
	case reportIsGreen:
		return GreenReportNonzeroExit
	case expect == Red:
		return ExpectedFailure
	}
	return Failed
}

// Escalates reports whether the verdict needs the person's attention.
func (c Classification) Escalates() bool {
	return c == Failed || c == UnexpectedPass || c == GreenReportNonzeroExit
}

// MarshalJSON writes no verdict as null.
func (c Classification) MarshalJSON() ([]byte, error) {
	if c == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(c))
}
