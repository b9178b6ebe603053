package charts

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"
	"github.com/distribution/reference"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	maxCharts     = 32
	maxValuesFrom = 8

	// maxReleaseName is Helm's limit.
	maxReleaseName = 53

	maxHookTimeout = time.Hour

	ociPrefix = "oci://"
)

var chartName = regexp.MustCompile(`^[A-Za-z0-9][-A-Za-z0-9_.]{0,249}$`)

func isOCI(chart string) bool { return strings.HasPrefix(chart, ociPrefix) }

// entries checks those fields of a list's items that do not depend on the other lists.
func entries(v *validate.Validator, path *field.Path, charts []v1alpha1.Chart) (all []entry) {
	if !v.AtMost(path, len(charts), maxCharts) {
		return nil
	}
	for i, chart := range charts {
		e := entry{Chart: chart, path: path.Index(i)}
		if len(e.Name) > maxReleaseName || len(validation.IsDNS1123Subdomain(e.Name)) > 0 {
			v.Invalid(e.path.Child("name"), e.Name, "must be a release's name, of up to %d lower-case letters, digits, '-' and '.'", maxReleaseName)
		}
		if len(validation.IsDNS1123Label(e.Namespace)) > 0 {
			v.Invalid(e.path.Child("namespace"), e.Namespace, "must be the release's namespace in the guest, such as kube-system")
		}
		v.Name(e.path.Child("secretName"), e.SecretName)
		v.Name(e.path.Child("repositorySecretName"), e.RepositorySecretName)
		if timeout := v.Duration(e.path.Child("hookTimeout"), e.HookTimeout, 0, time.Second); timeout > maxHookTimeout {
			v.Invalid(e.path.Child("hookTimeout"), e.HookTimeout, "must be at most 1h")
		}
		if !v.AtMost(e.path.Child("valuesFrom"), len(e.ValuesFrom), maxValuesFrom) {
			e.ValuesFrom = nil
		}
		for j, source := range e.ValuesFrom {
			v.RequiredName(e.path.Child("valuesFrom").Index(j).Child("secretName"), source.SecretName)
			v.SecretKey(e.path.Child("valuesFrom").Index(j).Child("key"), cmp.Or(source.Key, keyValues))
		}
		if slices.ContainsFunc(all, func(other entry) bool { return other.release() == e.release() }) {
			v.Add(field.Duplicate(e.path, e.release().String()))
		} else {
			all = append(all, e)
		}
	}
	return all
}

// checkPlatform refuses what an Input may not say of a chart.
func checkPlatform(v *validate.Validator, defaults, enforced []entry) {
	for _, e := range slices.Concat(defaults, enforced) {
		if e.Uninstall {
			v.Forbid(e.path.Child("uninstall"), "may delete data, so only a cluster's own spec can set it; remove the chart from this list")
		}
	}
	for _, e := range enforced {
		if e.SecretName != "" {
			v.Forbid(e.path.Child("secretName"), "cannot be enforced, as the Secret is in the tenant's namespace; use chart")
		}
		if len(e.ValuesFrom) > 0 {
			v.Forbid(e.path.Child("valuesFrom"), "cannot be enforced, as its Secrets are in the tenant's namespace; use values")
		}
	}
}

// checkSource checks where a chart comes from.
func checkSource(v *validate.Validator, e entry) {
	name, at := e.Chart.Chart, e.path.Child
	switch {
	case e.SecretName != "":
		for key, isSet := range map[string]bool{
			"chart": name != "", "repository": e.Repository != "", "version": e.Version != "",
			"repositorySecretName": e.RepositorySecretName != "", "plainHTTP": e.PlainHTTP != nil,
		} {
			if isSet {
				v.Forbid(at(key), "has no effect on the packed chart in secretName; remove one of the two")
			}
		}
		return
	case name == "":
		v.Require(at("chart"), "give an oci:// address, or a name with repository, or a packed chart in secretName")
		return
	case isOCI(name):
		checkOCI(v, e)
	case !chartName.MatchString(name):
		v.Invalid(at("chart"), name, "must be an oci:// address, or only the chart's name, with the URL of its repository in repository")
	default:
		checkRepository(v, e)
	}

	// A range would give two clusters with one spec different charts, and no edit to show for it.
	if e.Version == "" {
		v.Require(at("version"), "give the chart's exact version, such as 1.19.5")
	} else if _, err := semver.StrictNewVersion(strings.TrimPrefix(e.Version, "v")); err != nil {
		v.Invalid(at("version"), e.Version, "must be an exact version, such as 1.19.5")
	}
}

func checkOCI(v *validate.Validator, e entry) {
	address := strings.TrimPrefix(e.Chart.Chart, ociPrefix)
	parsed, _ := reference.Parse(address)
	if named, isNamed := parsed.(reference.Named); !isNamed || !reference.IsNameOnly(named) || reference.Domain(named) == "" {
		v.Invalid(e.path.Child("chart"), e.Chart.Chart, "must be like oci://registry.example.com/charts/web, with the tag in version and any password in repositorySecretName")
	}
	if e.Repository != "" {
		v.Forbid(e.path.Child("repository"), "has no effect on an oci:// chart; remove it")
	}
}

func checkRepository(v *validate.Validator, e entry) {
	path := e.path.Child("repository")
	switch u, err := url.Parse(e.Repository); {
	case e.Repository == "":
		v.Require(path, "give the URL of the repository that has the chart, or write chart as an oci:// address")
	case isOCI(e.Repository):
		v.Invalid(path, e.Repository, "is an OCI registry; remove this field, and write the whole oci:// address in chart")
	case err != nil || (u.Scheme != "https" && u.Scheme != "http") || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "":
		v.Invalid(path, e.Repository, "must be a URL like https://charts.example.com, with no query, and any password in repositorySecretName")
	}
	if e.PlainHTTP != nil {
		v.Forbid(e.path.Child("plainHTTP"), "is only for an oci:// chart; start repository with http:// instead")
	}
}
