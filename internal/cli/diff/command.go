// Package diff owns the diff command, which says what an edit does to a running cluster. It lets the
// cluster settle in package model, before and after the edit, and compares the two.
package diff

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
)

// Command is the diff subcommand.
type Command struct {
	Old         string `arg:"" help:"The ManagedCluster as it is: a file, or what kubectl get prints, with or without its objects. - is standard input."`
	New         string `arg:"" help:"A file that holds the ManagedCluster as it is to be."`
	Composition string `arg:"" optional:"" help:"A file that holds its Composition, or just the function's Input."`

	NewComposition    string   `placeholder:"PATH" help:"The Composition or Input as it is to be, if the edit changes that too."`
	RequiredResources []string `short:"e" placeholder:"PATH" sep:"none" help:"A file or folder of Secrets, StorageClasses and whatever else the function may ask for. May be repeated."`
	Output            string   `enum:"text,json" default:"text" help:"The output format: text or json."`
	FailOn            Impact   `enum:"harmless,disruptive,destructive,refused" default:"harmless" placeholder:"IMPACT" help:"The least impact that gives an exit status other than 0: harmless (10), disruptive (20), destructive (30) or refused (40). The command's own failure gives 1."`
}

// Execute prints the answer, and returns the exit status for it. With an error, nothing has been written.
func (c *Command) Execute(ctx context.Context, r *reconcile.Reconciler, stdin io.Reader, stdout io.Writer) (status int, err error) {
	answer, err := c.answer(ctx, r, files.NewReader(stdin))
	if err != nil {
		return 0, err
	}
	if answer.Impact >= c.FailOn {
		status = answer.Impact.ExitCode()
	}
	if c.Output != "json" {
		_, err = io.WriteString(stdout, answer.Text())
		return status, err
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	return status, encoder.Encode(answer)
}

func (c *Command) answer(ctx context.Context, r *reconcile.Reconciler, reader *files.Reader) (Answer, error) {
	was, is, err := c.load(reader)
	if err != nil {
		return Answer{}, err
	}
	present, later, assumed, err := settings(was, is)
	if err != nil {
		return Answer{}, err
	}
	before, err := model.Start(ctx, r, was, present)
	if refused, ok := errors.AsType[*model.RefusedError](err); ok {
		return Answer{}, fmt.Errorf("%s: OLD is refused itself, so it does not say what runs now. Give the last spec and Composition that were accepted, "+
			"or the running cluster with its objects. The problems are:\n- %s", was.Composite.Source, strings.Join(problems(was, refused), "\n- "))
	} else if err != nil {
		return Answer{}, err
	}

	var answer Answer
	edited := edits(before, later)
	after, err := before.After(ctx, later)
	if refused, ok := errors.AsType[*model.RefusedError](err); ok {
		answer.Refused = problems(is, refused)
	} else if err != nil {
		return Answer{}, err
	} else if answer, err = compare(before, after); err != nil {
		return Answer{}, err
	}
	if err := blame(ctx, before, edited, answer.Restarts); err != nil {
		return Answer{}, err
	}
	answer.Edited = each(edited, func(e edit) string { return e.name })
	answer.Namespace, answer.Name, answer.Impact = was.Composite.GetNamespace(), was.Composite.GetName(), answer.grade()
	answer.Assumed = slices.Concat(assumed, slices.Sorted(slices.Values(after.Assumed)))
	return answer, nil
}

// load reads the cluster as it is and as it is to be.
func (c *Command) load(reader *files.Reader) (was, is *preview.State, err error) {
	if is, err = preview.Load(reader, preview.Sources{Composite: c.New, Composition: c.NewComposition}); err != nil {
		return nil, nil, err
	}
	name, namespace := is.Composite.GetName(), is.Composite.GetNamespace()
	was, err = preview.Load(reader, preview.Sources{
		Composite: c.Old, Composition: c.Composition, Observed: c.Old, Required: c.RequiredResources, Name: name, Namespace: namespace,
	})
	if err != nil {
		return nil, nil, err
	}
	if old := was.Composite; old.GetName() != name || (is.NamesNamespace && old.GetNamespace() != namespace) {
		return nil, nil, fmt.Errorf("%s has the cluster %s/%s and %s has %s/%s. Another name or namespace makes another cluster, and is no edit; use render to preview a new one",
			files.Name(c.Old), old.GetNamespace(), old.GetName(), files.Name(c.New), namespace, name)
	}
	// As with render, a Composition that is named wins over one in the cluster's file.
	if c.Composition != "" && c.NewComposition == "" {
		is.HasComposition = false
	}
	if _, isKnown, _ := was.Accepted(); c.NewComposition != "" && !was.HasComposition && !isKnown {
		return nil, nil, errors.New("--new-composition needs the present one to compare with; give that as the third argument")
	}
	return was, is, nil
}
