//go:build unix

package survivaltest

import (
	"os"
	"os/exec"
	"testing"
)

// onOwnDisk starts the test again in a process that alone sees an empty disk of
// some size at dir, and does the work there.
func onOwnDisk(t *testing.T, dir, size string, work func(dir string)) {
	const variable = "ASKBACK_TEST_DISK"
	if mounted := os.Getenv(variable); mounted != "" {
		work(mounted)
		return
	}
	inside := func(args ...string) ([]byte, error) {
		mount := "mount -t tmpfs -o size=" + size + ` none "$` + variable + `" && exec "$@"`
		cmd := exec.Command("unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", mount, "sh"}, args...)...)
		cmd.Env = append(os.Environ(), variable+"="+dir)
		return cmd.CombinedOutput()
	}
	if output, err := inside("true"); err != nil {
		t.Skipf("cannot make a private disk here: %v: %s", err, output)
	}
	output, err := inside(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	if t.Logf("%s", output); err != nil {
		t.Error(err)
	}
}
