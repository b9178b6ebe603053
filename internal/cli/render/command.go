// Package render owns the render command, which previews what a ManagedCluster
// composes with no Docker, Crossplane or cluster. It calls the RunFunction that it
// is given through package preview, and prints the result.
package render

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// ErrFatal marks the error of a preview that ended in a Fatal result.
var ErrFatal = errors.New("cannot compose")

// Command is the render subcommand.
type Command struct {
	Composite   string `arg:"" name:"xr" help:"A file that holds a ManagedCluster, or - for standard input."`
	Composition string `arg:"" optional:"" help:"A file that holds its Composition, or just the function's Input."`

	ObservedResources string   `short:"o" placeholder:"PATH" help:"A file or folder of composed resources that already exist."`
	RequiredResources []string `short:"e" placeholder:"PATH" sep:"none" help:"A file or folder of Secrets, Nodes and whatever else the function may ask for. May be repeated."`
	ShowSecrets       bool     `help:"Print the values of Secrets. New keys differ on every run."`
	Output            string   `enum:"yaml,json" default:"yaml" help:"The output format: yaml or json."`
	Images            bool     `help:"List the images to mirror instead."`
}

// Execute previews the composite through fn. Results other than a Fatal one go
// to stderr. With an error, nothing has been written to stdout.
func (c *Command) Execute(ctx context.Context, fn fnv1.FunctionRunnerServiceServer, stdin io.Reader, stdout, stderr io.Writer) error {
	s, err := preview.Load(files.NewReader(stdin), preview.Sources{
		Composite: c.Composite, Composition: c.Composition, Observed: c.ObservedResources, Required: c.RequiredResources,
	})
	if err != nil {
		return err
	}
	if last, found, err := s.Accepted(); err != nil {
		return err
	} else if found && !s.HasComposition {
		s.Input, s.Notes = last.Input, append(s.Notes, "no Composition was given, so the Input is the one that the cluster last accepted")
	}
	req, err := s.Request()
	if err != nil {
		return err
	}
	if c.Images {
		req.Context.Fields[observed.ImagesKey] = structpb.NewBoolValue(true)
	}
	rsp, err := s.Call(ctx, fn, req, nil)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(stderr, diagnostics(s, rsp)); err != nil {
		return err
	}
	if result := preview.FatalResult(rsp); result != nil {
		return fatalError(s, result.GetMessage())
	}

	out, err := c.format(s, rsp)
	if err != nil {
		return err
	}
	_, err = stdout.Write(out)
	return err
}

func (c *Command) format(s *preview.State, rsp *fnv1.RunFunctionResponse) ([]byte, error) {
	if c.Images {
		list, err := images(rsp)
		if err != nil {
			return nil, err
		}
		if c.Output == "json" {
			return encodeJSON(list)
		}
		var out []byte
		for _, image := range list {
			out = fmt.Appendln(out, image)
		}
		return out, nil
	}

	composite, composed := compositeFrom(s, rsp), composedFrom(s, rsp)
	if !c.ShowSecrets {
		mask(composite, composed)
	}
	objects := []map[string]any{composite.Object}
	for _, u := range composed {
		objects = append(objects, u.Object)
	}
	if c.Output == "json" {
		return encodeJSON(objects)
	}
	return encodeYAML(objects)
}

// diagnostics is what goes to stderr: what was left out of the preview, the
// function's results, and what Crossplane would delete.
func diagnostics(s *preview.State, rsp *fnv1.RunFunctionResponse) string {
	var lines []string
	for _, note := range s.Notes {
		lines = append(lines, "Note: "+note+"\n")
	}
	for _, result := range rsp.GetResults() {
		switch result.GetSeverity() {
		case fnv1.Severity_SEVERITY_FATAL:
			return strings.Join(lines, "")
		case fnv1.Severity_SEVERITY_NORMAL:
			lines = append(lines, "Normal: "+result.GetMessage()+"\n")
		default:
			lines = append(lines, "Warning: "+result.GetMessage()+"\n")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Observed)) {
		if rsp.GetDesired().GetResources()[key] == nil {
			lines = append(lines, fmt.Sprintf("Note: Crossplane would delete %s\n", s.Observed[key]))
		}
	}
	return strings.Join(lines, "")
}

func fatalError(s *preview.State, message string) error {
	return fmt.Errorf("%s: %w %s: %s", s.Composite.Source, ErrFatal, s.Composite, strings.Join(append([]string{message}, s.Hints(message)...), "\n"))
}
