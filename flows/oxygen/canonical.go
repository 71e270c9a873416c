package oxygen

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// canonical writes a record with sorted keys, no space and only the escapes that JSON requires.
func canonical(record any) ([]byte, error) {
	encoded, err := json.Marshal(record)
	if inner, ok := errors.AsType[*json.MarshalerError](err); ok {
		return nil, inner.Err
	} else if err != nil {
		return nil, err
	}
	value, err := parse(string(encoded))
	if err != nil {
		return nil, err
	}
	return appendValue(nil, value)
}

func digest(record any) (Digest, error) {
	encoded, err := canonical(record)
	sum := sha256.Sum256(encoded)
	return Digest(hex.EncodeToString(sum[:])), err
}

func appendValue(out []byte, value any) ([]byte, error) {
	switch v := value.(type) {
	case bool:
		return strconv.AppendBool(out, v), nil
	case number:
		return appendNumber(out, v)
	case string:
		return appendString(out, v)
	case array:
		return appendList(out, "[]", v, appendValue)
	case object:
		return appendList(out, "{}", slices.Sorted(maps.Keys(v)), func(out []byte, key string) ([]byte, error) {
			out, err := appendString(out, key)
			if err != nil {
				return nil, err
			}
			return appendValue(append(out, ':'), v[key])
		})
	}
	return append(out, "null"...), nil
}

func appendList[T any](out []byte, brackets string, items []T, appendItem func([]byte, T) ([]byte, error)) (_ []byte, err error) {
	out = append(out, brackets[0])
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		if out, err = appendItem(out, item); err != nil {
			return nil, err
		}
	}
	return append(out, brackets[1]), nil
}

func appendString(out []byte, text string) ([]byte, error) {
	if !utf8.ValidString(text) {
		return nil, errSurrogate
	}
	const escaped, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	out = append(out, '"')
	for _, c := range []byte(text) {
		switch {
		case c >= ' ' && c != '"' && c != '\\':
			out = append(out, c)
		case strings.IndexByte(escaped, c) >= 0:
			out = append(out, '\\', letters[strings.IndexByte(escaped, c)])
		default:
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(out, '"'), nil
}

func (n number) isInteger() bool { return !strings.ContainsAny(string(n), ".eENI") }

// appendNumber writes an integer of any size as it is, and any other number as Python prints a float.
func appendNumber(out []byte, n number) ([]byte, error) {
	if n == "-0" {
		return append(out, '0'), nil
	}
	if n.isInteger() {
		return append(out, n...), nil
	}
	f, err := strconv.ParseFloat(string(n), 64)
	size := math.Abs(f)
	switch {
	case err != nil || math.IsNaN(f) || math.IsInf(f, 0):
		return nil, errors.New("holds a number that is not finite")
	case f != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.AppendFloat(out, f, 'e', -1, 64), nil
	case f == math.Trunc(f):
		return strconv.AppendFloat(out, f, 'f', 1, 64), nil
	}
	return strconv.AppendFloat(out, f, 'f', -1, 64), nil
}
