package e2e

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

// A cloudConfig is the part of cloud-init's format that the stand-in provider implements. Any other key is an error.
type cloudConfig struct {
	WriteFiles []cloudFile `json:"write_files"`
	RunCmd     []string    `json:"runcmd"`
}

type cloudFile struct {
	Path        string `json:"path"`
	Content     string `json:"content"`
	Encoding    string `json:"encoding"`
	Owner       string `json:"owner"`
	Permissions string `json:"permissions"`
	Append      bool   `json:"append"`
}

// machineFolders are a test machine's own. It shares the others with the real machine.
var machineFolders = []string{"/etc/", "/opt/", "/run/", "/tmp/", "/usr/", "/var/lib/", "/var/log/"}

// cloudInitScript returns a script that does what cloud-init would with the user data.
func cloudInitScript(userData string, variables map[string]string) (string, error) {
	if template, found := strings.CutPrefix(userData, "## template: jinja\n"); found {
		var err error
		if userData, err = renderJinja(template, variables); err != nil {
			return "", err
		}
	}
	if !strings.HasPrefix(userData, "#cloud-config\n") {
		return "", errors.New("it does not begin with #cloud-config")
	}
	asJSON, err := yaml.YAMLToJSONStrict([]byte(userData))
	if err != nil {
		return "", err
	}
	var config cloudConfig
	decoder := json.NewDecoder(bytes.NewReader(asJSON))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&config); err != nil {
		return "", err
	}

	script := []string{"set -e"}
	for _, file := range config.WriteFiles {
		commands, err := file.commands()
		if err != nil {
			return "", fmt.Errorf("the file %s: %w", file.Path, err)
		}
		script = append(script, commands...)
	}
	// cloud-init gives sh all the commands as one script, which goes on after one fails. The machine stays up either way.
	runcmd := strings.Join(append([]string{`sudo() { "$@"; }`}, config.RunCmd...), "\n")
	script = append(script, "sh -c "+shellWord(runcmd)+` || echo "runcmd failed with status $?"`)
	return strings.Join(script, "\n"), nil
}

var jinjaMarkup = regexp.MustCompile(`(?s)\{\{.*?\}\}|\{[{%#]`)

// renderJinja implements plain variables, and refuses all other markup.
func renderJinja(template string, variables map[string]string) (string, error) {
	var err error
	rendered := jinjaMarkup.ReplaceAllStringFunc(template, func(markup string) string {
		value, found := variables[strings.Trim(markup, "{ }")]
		if !found {
			err = errors.Join(err, fmt.Errorf("the Jinja markup %q is not implemented", markup))
		}
		return value
	})
	return rendered, err
}

func (f cloudFile) commands() ([]string, error) {
	name := path.Clean(f.Path)
	if !slices.ContainsFunc(machineFolders, func(folder string) bool { return strings.HasPrefix(name, folder) }) {
		return nil, fmt.Errorf("a test machine may write only under %v", machineFolders)
	}
	mode, err := strconv.ParseUint(cmp.Or(f.Permissions, "0644"), 8, 12)
	if err != nil {
		return nil, err
	}
	content, err := f.decoded()
	if err != nil {
		return nil, err
	}
	redirect := ">"
	if f.Append {
		redirect = ">>"
	}
	return []string{
		"mkdir -p " + shellWord(path.Dir(name)),
		fmt.Sprintf("echo %s | base64 -d %s%s", base64.StdEncoding.EncodeToString(content), redirect, shellWord(name)),
		fmt.Sprintf("chmod %o %s", mode, shellWord(name)),
		fmt.Sprintf("chown -- %s %s", shellWord(cmp.Or(f.Owner, "root:root")), shellWord(name)),
	}, nil
}

func (f cloudFile) decoded() ([]byte, error) {
	plain := strings.NewReader(f.Content)
	switch f.Encoding {
	case "", "text/plain":
		return io.ReadAll(plain)
	case "base64", "b64":
		return io.ReadAll(base64.NewDecoder(base64.StdEncoding, plain))
	case "gzip+base64", "gzip+b64", "gz+base64", "gz+b64":
		unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, plain))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(unzipped)
	default:
		return nil, fmt.Errorf("the encoding %q is not implemented", f.Encoding)
	}
}

func shellWord(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
