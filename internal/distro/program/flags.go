package program

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Flag is one of a tenant's flags, with the field that sets it.
type Flag struct {
	At          *field.Path
	Name, Value string
}

// FlagAt reads name=value, with or without dashes before it.
func FlagAt(at *field.Path, text string) Flag {
	flag := cmdline.ParseFlag(text)
	return Flag{at, flag.Name, flag.Value}
}

// FromArgs returns the flags of a command line. It leaves out those with one dash, which are either -v or
// a negative value.
func FromArgs(at *field.Path, args []string) []Flag {
	var flags []Flag
	for _, flag := range cmdline.ParseFlags(args) {
		if strings.HasPrefix(args[flag.Index], "--") && flag.Name != "" {
			flags = append(flags, Flag{at.Index(flag.Index), flag.Name, flag.Value})
		}
	}
	return flags
}

// FromMap returns the flags of an extraArgs, in which a list of values repeats a flag.
func FromMap(at *field.Path, extraArgs tree.Map) []Flag {
	var flags []Flag
	for _, name := range slices.Sorted(maps.Keys(extraArgs)) {
		for _, value := range tree.AsList(extraArgs[name]) {
			text, isText := value.(string)
			if !isText {
				text = tree.JSON(value)
			}
			if value != nil {
				flags = append(flags, Flag{at.Key(name), cmdline.ParseFlag(name).Name, text})
			}
		}
	}
	return flags
}

// CheckFlags checks all the flags that a spec gives to the program.
func (p *Checker) CheckFlags(flags []Flag) {
	// Under an emulated version, a gate is locked only if it was in that version.
	emulates := slices.ContainsFunc(flags, func(flag Flag) bool { return flag.Name == "emulated-version" })
	for _, flag := range flags {
		if p.Owned[flag.Name] != "" || (p.access != nil && p.access.Overrides(flag.Name)) {
			continue
		}
		p.checkName(flag.At, p.name, "flag", flag.Name)
		p.checkFiles(flag)
		switch flag.Name {
		case "feature-gates":
			p.checkGatesFlag(flag, emulates)
		case "enable-admission-plugins", "disable-admission-plugins":
			for _, plugin := range strings.FieldsFunc(flag.Value, func(r rune) bool { return r == ',' || r == '"' }) {
				p.checkName(flag.At, AdmissionPlugins, "admission plugin", plugin)
			}
		}
	}
}

func (p *Checker) checkGatesFlag(flag Flag, emulates bool) {
	for entry := range strings.SplitSeq(flag.Value, ",") {
		name, value, _ := strings.Cut(entry, "=")
		if component, gate, qualified := strings.Cut(name, ":"); qualified {
			if strings.TrimSpace(component) != "kube" {
				continue
			}
			name = gate
		}
		switch on, err := strconv.ParseBool(strings.TrimSpace(value)); {
		case strings.TrimSpace(entry) == "":
		case err != nil:
			p.refuse(flag.At, entry, "%s cannot read %.100q in feature-gates; write each gate as Name=true or Name=false", p.name, entry)
		case emulates:
			p.checkName(flag.At, Gates, "feature gate", strings.TrimSpace(name))
		default:
			p.CheckGate(flag.At, strings.TrimSpace(name), on)
		}
	}
}
