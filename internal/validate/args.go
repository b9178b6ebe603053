package validate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
)

// NormalizeArgs checks that each argument is one flag or a flag's value. It returns the arguments with
// `--name value` rewritten as --name=value.
func (v *Validator) NormalizeArgs(path *field.Path, args []string) []string {
	args = slices.Clone(args)
	var awaiting cmdline.Flag // the flag whose value may come next
	for i, arg := range args {
		text, isValue := strings.TrimSpace(arg), awaiting.Name != ""
		flag := cmdline.ParseFlag(text)
		switch {
		case isValue && (awaiting.PassesFlags() || !strings.HasPrefix(text, "-")):
			awaiting = cmdline.Flag{}
			continue
		case !strings.HasPrefix(text, "-"):
			v.Unusable(path.Index(i), arg, "is neither a flag nor a flag's value; write --name=value")
			continue
		case cmdline.HoldsSeveralFlags(text):
			v.Unusable(path.Index(i), flag.Name, "holds several flags, and the program would see one; give each an entry of its own")
		default:
			args[i] = cmdline.JoinFlag(text)
		}
		if awaiting = flag; strings.ContainsAny(args[i], "= ") {
			awaiting = cmdline.Flag{}
		}
	}
	return args
}

// ForbidFlags refuses the flags that the function must own. owned maps each flag's name, without its
// dashes, to what the tenant should do instead. Errors omit the values, which may be secret.
func (v *Validator) ForbidFlags(path *field.Path, args []string, owned map[string]string) {
	v.AtMost(path, len(args), MaxItems)
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name := cmdline.ParseFlag(arg).Name
		instead, refused := owned[name]
		if !refused && name != "" && !strings.HasPrefix(arg, "--") {
			// A one-letter flag may have its value attached, as in -c/etc/file.
			instead, refused = owned["-"+name[:1]]
			name = name[:1]
		}
		if refused {
			v.Forbid(path.Index(i), "the flag %q cannot be set here; %s", name, instead)
		}
	}
}

// UnusableArgs is Unusable for flags. The function why says what is wrong with a flag, or returns
// "".
func (v *Validator) UnusableArgs(path *field.Path, args []string, why func(cmdline.Flag) string) {
	for _, flag := range cmdline.ParseFlags(args) {
		if reason := why(flag); reason != "" {
			v.Unusable(path.Index(flag.Index), flag.Name, "the flag %q %s", flag.Name, reason)
		}
	}
}
