package privacy

import (
	"strings"
	"sync"

	"github.com/zricethezav/gitleaks/v8/detect"
)

var detector = sync.OnceValue(func() *detect.Detector {
	d, err := detect.NewDetectorDefaultConfig()
	if err != nil {
		panic(err) // its rules are compiled in
	}
	d.IgnoreGitleaksAllow = true
	return d
})

// askGitleaks removes what gitleaks finds around the suspects.
func (s *search) askGitleaks() {
	for _, suspect := range s.suspects {
		start := max(0, suspect.start-120)
		window := s.text[start:min(len(s.text), suspect.end+60)]
		for _, f := range detector().DetectString(window) {
			if i := strings.Index(window, f.Secret); i >= 0 && !strings.Contains(f.Secret, secretMarker) {
				s.removeSecret(span{start + i, start + i + len(f.Secret)})
			}
		}
	}
}
