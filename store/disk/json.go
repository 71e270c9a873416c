package disk

import (
	"bytes"
	"encoding/json"
)

// JSON is json.Marshal that leaves <, > and & as they were typed.
func JSON(value any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(data.Bytes()), err
}
