package flatcar

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

func agentArgs(v *validate.Validator, path *field.Path, spec *v1alpha1.FlatcarUpdates) []string {
	// Despite its name, the agent's --grace-period is how long the whole drain may take.
	timeout := v.Duration(path.Child("drainTimeout"), spec.DrainTimeout, 10*time.Minute, time.Second)
	args := []string{fmt.Sprintf("--grace-period=%d", timeout/time.Second)}
	if spec.ForceDrain {
		args = append(args, "--force-drain")
	}
	return args
}

func operatorArgs(v *validate.Validator, path *field.Path, spec *v1alpha1.FlatcarUpdates) []string {
	args := windowArgs(v, path.Child("rebootWindow"), spec.RebootWindow)
	args = append(args, annotationArgs(v, path.Child("beforeRebootAnnotations"), "--before-reboot-annotations", spec.BeforeRebootAnnotations)...)
	return append(args, annotationArgs(v, path.Child("afterRebootAnnotations"), "--after-reboot-annotations", spec.AfterRebootAnnotations)...)
}

var startPattern = regexp.MustCompile(`^((?i:Mon|Tue|Wed|Thu|Fri|Sat|Sun) )?([01]?\d|2[0-3]):[0-5]\d$`)

// windowArgs requires both a start and a length. The operator ignores either one alone, and would
// then reboot nodes at any time.
func windowArgs(v *validate.Validator, path *field.Path, window *v1alpha1.RebootWindow) []string {
	if window == nil {
		return nil
	}
	if window.Start == "" {
		v.Require(path.Child("start"), `a window needs a start and a length; write "23:00" for every day, or "Thu 23:00"`)
	} else if !startPattern.MatchString(window.Start) {
		v.Invalid(path.Child("start"), window.Start, `must be a time in UTC, such as "23:00" for every day, or "Thu 23:00"`)
	}
	if window.Length == "" {
		v.Require(path.Child("length"), "a window needs a start and a length, such as 1h30m")
	}

	period, name := 24*time.Hour, "daily"
	if strings.Contains(window.Start, " ") {
		period, name = 7*period, "weekly"
	}
	if v.Duration(path.Child("length"), window.Length, time.Hour, time.Minute) >= period {
		v.Invalid(path.Child("length"), window.Length, "a %s window must be shorter than %.0fh", name, period.Hours())
	}
	return []string{"--reboot-window-start=" + window.Start, "--reboot-window-length=" + window.Length}
}

func annotationArgs(v *validate.Validator, path *field.Path, flag string, names []string) []string {
	if len(names) == 0 || !v.AtMost(path, len(names), 100) {
		return nil
	}
	for i, name := range names {
		if len(validation.IsQualifiedName(strings.ToLower(name))) > 0 {
			v.Invalid(path.Index(i), name, "must be the name of one annotation, such as example.com/drained")
		}
	}
	return []string{flag + "=" + strings.Join(names, ",")}
}
