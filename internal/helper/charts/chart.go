package charts

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"helm.sh/helm/v4/pkg/action"
	anychart "helm.sh/helm/v4/pkg/chart"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
)

// inputs returns a chart and values that Helm may change.
func (i *installer) inputs() (*chartv2.Chart, map[string]any, error) {
	chart, err := i.load()
	if err != nil {
		return nil, nil, err
	}
	values, err := i.readValues()
	return chart, values, err
}

// load unpacks the chart, and makes the checks that the helm command makes before it calls the library.
func (i *installer) load() (*chartv2.Chart, error) {
	chart, err := loader.LoadArchive(bytes.NewReader(i.archive))
	if err != nil {
		return nil, fmt.Errorf("cannot read the chart: %w", err)
	}
	if chart.Metadata.Type == "library" {
		return nil, finalf("%s is a library chart, which cannot be installed", chart.Name())
	}
	var dependencies []anychart.Dependency
	for _, dependency := range chart.Metadata.Dependencies {
		dependencies = append(dependencies, dependency)
	}
	if err := action.CheckDependencies(chart, dependencies); err != nil {
		return nil, fmt.Errorf("the chart was packed without its dependencies: %w", err)
	}
	return chart, dropOpenSchemas(chart)
}

// dropOpenSchemas removes each values.schema.json that refers to another document. Helm would read that
// document from this pod's files, or fetch it from any address. Templates themselves can do neither.
func dropOpenSchemas(chart *chartv2.Chart) error {
	for _, dependency := range chart.Dependencies() {
		if err := dropOpenSchemas(dependency); err != nil {
			return err
		}
	}
	if chart.Schema == nil {
		return nil
	}
	const location = "file:///values.schema.json" // as in Helm
	var others referenceFinder
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(&others)
	schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(chart.Schema))
	if err == nil {
		err = compiler.AddResource(location, schema)
	}
	if err == nil {
		_, err = compiler.Compile(location)
	}
	if others.found {
		chart.Schema = nil
	} else if err != nil {
		return fmt.Errorf("the values.schema.json of %s is invalid: %w", chart.Name(), err)
	}
	return nil
}

// A referenceFinder loads nothing, and stands in a schema that allows everything.
type referenceFinder struct{ found bool }

func (f *referenceFinder) Load(url string) (any, error) {
	f.found = f.found || !strings.HasPrefix(url, "urn:") // Helm resolves no URN either.
	return true, nil
}
