package distro

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAShellReadsWordsBackAsTheyWere(t *testing.T) {
	words := []string{"plain", "two words", "it's", `"$HOME"`, "`id`", "a;b", "*", "~", "#", `back\slash`, "[2001:db8::7]:6443"}
	out, err := exec.CommandContext(t.Context(), "/bin/sh", "-c", `printf '%s\n' `+Words(words...)).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v", got, err)
	}
}
