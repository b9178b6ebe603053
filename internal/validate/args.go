package validate

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// severalFlags finds the next flag in an argument, where the first has no flags for a value.
var severalFlags = regexp.MustCompile(`^-[^\s=]+(=[^-\s]\S*)?(\s+[^-\s]\S*)?\s+--\w`)

// arguments returns a program's arguments with each flag as the program can read it.
func (k *Check) arguments(path *field.Path, args []string) []string {
	args = slices.Clone(args)
	var awaiting cluster.Flag // the flag whose value may come next
	for i, arg := range args {
		text, isValue := strings.TrimSpace(arg), awaiting.Name != ""
		flag := cluster.ParseFlag(text)
		switch {
		case isValue && (awaiting.PassesFlags() || !strings.HasPrefix(text, "-")):
			awaiting = cluster.Flag{}
			continue
		case !strings.HasPrefix(text, "-"):
			k.Unusable(path.Index(i), arg, "is neither a flag nor a flag's value; write --name=value")
			continue
		case !flag.PassesFlags() && !strings.Contains(flag.Value, "=-") && severalFlags.MatchString(text):
			k.Unusable(path.Index(i), flag.Name, "holds several flags, and the program would see one; give each an entry of its own")
		default:
			args[i] = cluster.JoinFlag(text)
		}
		if awaiting = flag; strings.ContainsAny(args[i], "= ") {
			awaiting = cluster.Flag{}
		}
	}
	return args
}

// Args refuses the flags that the function must own. owned maps each, without
// its dashes, to what to do instead. Values are not shown: they may be secret.
func (k *Check) Args(path *field.Path, args []string, owned map[string]string) {
	k.AtMost(path, len(args), maxItems)
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name := cluster.ParseFlag(arg).Name
		instead, refused := owned[name]
		if !refused && name != "" && !strings.HasPrefix(arg, "--") {
			// A one-letter flag may have its value attached, as in -c/etc/file.
			instead, refused = owned["-"+name[:1]]
			name = name[:1]
		}
		if refused {
			k.Forbid(path.Index(i), "the flag %q cannot be set here; %s", name, instead)
		}
	}
}

// UnusableArgs is Unusable for flags. why says what is wrong with one, or returns "".
func (k *Check) UnusableArgs(path *field.Path, args []string, why func(cluster.Flag) string) {
	for _, flag := range cluster.ParseFlags(args) {
		if reason := why(flag); reason != "" {
			k.Unusable(path.Index(flag.Index), flag.Name, "the flag %q %s", flag.Name, reason)
		}
	}
}
