package moment

import "cmp"

// Band compares the confidence that memos stated with how often they were accepted.
type Band struct {
	Band     string          `json:"band"`
	Memos    int             `json:"memos"`
	Stated   float64         `json:"stated_percent"` // the mean
	Accepted int             `json:"accepted"`
	Outcomes map[Outcome]int `json:"outcomes"`
	Share
}

// Calibrate returns the bands that have a memo, lowest first.
func Calibrate(all []Entry) []Band {
	var bands [bandCount]Band
	for _, moment := range all {
		if moment.StatedPercent == nil || moment.Kind != MemoReply {
			continue
		}
		band := &bands[bandOf(*moment.StatedPercent)]
		if band.Memos++; band.Outcomes == nil {
			band.Outcomes = map[Outcome]int{}
		}
		band.Stated += *moment.StatedPercent
		band.Outcomes[cmp.Or(moment.Outcome, Other)]++
	}
	filled := []Band{}
	for i, band := range bands {
		if band.Memos > 0 {
			band.Band, band.Stated, band.Accepted = bandName(i), band.Stated/float64(band.Memos), band.Outcomes[Accept]
			band.Share = shareOf(band.Accepted, band.Memos)
			filled = append(filled, band)
		}
	}
	return filled
}
