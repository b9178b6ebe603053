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
