package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// Explain words a file error as file, cause and next step. The verb is what
// could not be done, such as "read".
func Explain(verb, path string, err error) error {
	// The system's own wording repeats the path, or names a temporary file.
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot %s %s: %w%s", verb, path, err, nextStep(err))
}

func nextStep(err error) string {
	switch {
	case isFull(err):
		return "; free some disk space and try again"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "; check the permissions of the file and its folder"
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return "; check the path"
	case errors.Is(err, syscall.ELOOP):
		return "; repair or remove the link"
	}
	return ""
}
