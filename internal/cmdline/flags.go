// Package cmdline reads the flags that a tenant gives to another program.
package cmdline

import (
	"regexp"
	"strconv"
	"strings"
)

// A Flag is one of the flags among a program's arguments.
type Flag struct {
	// Index is the flag's position in the arguments.
	Index int

	// Name has no leading dashes. Its underscores are turned into dashes, as Kubernetes's programs
	// do.
	Name, Value string
}

// ParseFlags finds the flags among arguments. A value is attached with =, or is the next argument.
func ParseFlags(args []string) []Flag {
	var flags []Flag
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			continue
		}
		flag := ParseFlag(args[i])
		flag.Index = i
		if !strings.Contains(args[i], "=") && i+1 < len(args) && (flag.PassesFlags() || !strings.HasPrefix(args[i+1], "-")) {
			i++
			flag.Value = args[i]
		}
		flags = append(flags, flag)
	}
	return flags
}

// ParseFlag reads name or name=value, with or without dashes before it.
func ParseFlag(text string) Flag {
	name, value, _ := strings.Cut(strings.TrimLeft(JoinFlag(text), "-"), "=")
	return Flag{Name: strings.ReplaceAll(name, "_", "-"), Value: value}
}

// PassesFlags reports whether the value holds flags for another program, as that of
// --kubelet-arg does.
func (f Flag) PassesFlags() bool {
	return strings.HasSuffix(f.Name, "-arg") || strings.HasSuffix(f.Name, "-args")
}

// IsOff reports whether the flag is a switch that is turned off.
func (f Flag) IsOff() bool {
	on, err := strconv.ParseBool(f.Value)
	return err == nil && !on
}

var spacedFlag = regexp.MustCompile(`(?s)^(-{0,2}\w[-\w.+]*)\s+(.+)$`)

// JoinFlag turns `--name value`, as people copy it from a command line, into --name=value. It also
// unquotes the value, since no shell is there to do either.
func JoinFlag(text string) string {
	text = strings.TrimSpace(text)
	match := spacedFlag.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	value := match[2]
	for _, quote := range []string{`"`, "'"} {
		if strings.Count(value, quote) == 2 && strings.HasPrefix(value, quote) && strings.HasSuffix(value, quote) {
			return match[1] + "=" + value[1:len(value)-1]
		}
	}
	return match[1] + "=" + value
}

// severalFlags matches an argument that holds a second flag after the first flag and its value.
var severalFlags = regexp.MustCompile(`^-[^\s=]+(=[^-\s]\S*)?(\s+[^-\s]\S*)?\s+--\w`)

// HoldsSeveralFlags reports whether one argument has several flags, of which a program would see one.
func HoldsSeveralFlags(text string) bool {
	flag := ParseFlag(text)
	return !flag.PassesFlags() && !strings.Contains(flag.Value, "=-") && severalFlags.MatchString(text)
}

var (
	startsFlag = regexp.MustCompile(`^-[-a-zA-Z]`)
	verbosity  = regexp.MustCompile(`^-v(\d+)$`)
)

// StartsFlag reports whether an argument is a flag. A negative number is a value.
func StartsFlag(arg string) bool { return startsFlag.MatchString(arg) }

// JoinVerbosity turns -v2 into -v=2. That is the only short flag of Kubernetes's programs.
func JoinVerbosity(arg string) string { return verbosity.ReplaceAllString(arg, "-v=$1") }

// NextFlag reads the first flag of a program that takes no other arguments, and says how many arguments
// that takes up. A flag without a value is true. count is 0 if the first argument is not one flag.
func NextFlag(args []string) (flag Flag, count int) {
	text := JoinVerbosity(JoinFlag(args[0]))
	switch flag = ParseFlag(text); {
	case flag.Name == "", HoldsSeveralFlags(strings.TrimSpace(args[0])):
		return Flag{}, 0
	case strings.Contains(text, "="):
		return flag, 1
	case !StartsFlag(text):
		return Flag{}, 0
	case len(args) > 1 && !StartsFlag(args[1]):
		return Flag{Name: flag.Name, Value: args[1]}, 2
	}
	return Flag{Name: flag.Name, Value: "true"}, 1
}
