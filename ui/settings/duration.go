package settings

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Duration is written "90s" or "10m", or as a number of seconds.
type Duration struct{ time.Duration }

// UnmarshalText reads either form.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	written := strings.ToLower(strings.ReplaceAll(string(text), " ", ""))
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		written += "s"
	}
	if d.Duration, err = time.ParseDuration(written); err != nil || d.Duration < 0 {
		return fmt.Errorf(`%q is not a length of time, such as "90s" or "10m"`, text)
	}
	return nil
}
