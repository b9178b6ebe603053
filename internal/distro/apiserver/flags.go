package apiserver

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Flags are the flags that one of Kubernetes's programs needs for spec.authentication, audit, encryption
// and pki. A distribution passes each of the tenant's own flags through Keep, and then adds Values.
type Flags struct {
	// Values maps each flag's name, without its leading dashes, to its value.
	Values map[string]string

	// FirstIssuer, if set, goes before every other value of IssuerFlag. Added go after all other flags,
	// and replace none.
	FirstIssuer string
	Added       []Flag

	cluster   *cluster.Cluster
	validator *validate.Validator

	// owners maps a prefix of flag names to the field of the spec that sets those flags.
	owners map[string]string
}

// A Flag has a name without its leading dashes.
type Flag struct{ Name, Value string }

func (f Flag) String() string { return "--" + f.Name + "=" + f.Value }

const (
	ownerAuthentication = "spec.authentication"
	ownerEncryption     = "spec.encryption"
)

const anonymousAuth = "anonymous-auth"

func newFlags(c *cluster.Cluster, v *validate.Validator) *Flags {
	return &Flags{Values: map[string]string{}, cluster: c, validator: v, owners: map[string]string{}}
}

func (f *Flags) own(owner string, values map[string]string, prefixes ...string) {
	maps.Copy(f.Values, values)
	for _, prefix := range slices.AppendSeq(prefixes, maps.Keys(values)) {
		f.owners[prefix] = owner
	}
}

// ServerFlags returns the API server's flags. dataDir must be the one that Files is given.
func ServerFlags(c *cluster.Cluster, v *validate.Validator, dataDir string) *Flags {
	f := newFlags(c, v)
	if c.Access.Authentication != "" {
		// The API server does not start with both the file and an --oidc flag.
		f.own(ownerAuthentication, map[string]string{"authentication-config": configDir + "/" + authenticationFile}, "oidc-")
	}
	switch anonymous := c.Access.Anonymous; anonymous {
	case cluster.AnonymousOnPaths:
		// The API server does not start with both the flag and the file's field.
		f.own("spec.authentication.anonymous", nil, anonymousAuth)
	case cluster.AnonymousNowhere, cluster.AnonymousEverywhere:
		f.own("spec.authentication.anonymous", map[string]string{anonymousAuth: strconv.FormatBool(anonymous == cluster.AnonymousEverywhere)})
	}
	if c.Access.AuditPolicy != "" {
		f.own("spec.audit", map[string]string{
			"audit-policy-file":   configDir + "/" + auditPolicyFile,
			"audit-log-path":      protocol.AuditLog,
			"audit-log-maxsize":   "50",
			"audit-log-maxbackup": "1",
		}, "audit-log-")
	}
	if c.Access.Encrypts {
		f.own(ownerEncryption, map[string]string{"encryption-provider-config": keyFile(dataDir, keys.EncryptionConfig)})
	} else if c.Access.Wanted.Encrypted {
		f.own(ownerEncryption, nil, "encryption-provider-config")
	}
	if c.Access.Rotated {
		f.own("spec.pki.generation", map[string]string{
			"client-ca-file":                   keyFile(dataDir, keys.TrustedCAs),
			"requestheader-client-ca-file":     keyFile(dataDir, keys.TrustedFrontProxyCAs),
			"service-account-key-file":         keyFile(dataDir, keys.TrustedServiceAccountKeys),
			"service-account-signing-key-file": keyFile(dataDir, keys.SigningServiceAccountKey),
		})
	}
	f.addIdentity()
	return f
}

// VerifyKubelets makes the API server trust kubelets' certificates from every CA of a rotation. It is for
// a distribution whose kubelets serve with certificates of the cluster's CA.
func (f *Flags) VerifyKubelets(dataDir string) {
	if f.cluster.Access.Rotated {
		f.own("spec.pki.generation", map[string]string{"kubelet-certificate-authority": keyFile(dataDir, keys.TrustedCAs)})
	}
}

// RefuseAnonymous turns anonymous requests off, unless spec.authentication.anonymous decides. It is for a
// distribution that does so by default, but may not once it has an authentication file.
// Call it before Keep, which lets the tenant's own flag win.
func (f *Flags) RefuseAnonymous() {
	if f.cluster.Access.Authentication != "" && !f.Overrides(anonymousAuth) {
		f.Values[anonymousAuth] = "false"
	}
}

// ControllerFlags returns the controller manager's flags.
func ControllerFlags(c *cluster.Cluster, v *validate.Validator, dataDir string) *Flags {
	f := newFlags(c, v)
	if c.Access.Rotated {
		f.own("spec.pki.generation", map[string]string{
			"root-ca-file":                     keyFile(dataDir, keys.TrustedCAs),
			"client-ca-file":                   keyFile(dataDir, keys.TrustedCAs),
			"requestheader-client-ca-file":     keyFile(dataDir, keys.TrustedFrontProxyCAs),
			"cluster-signing-cert-file":        keyFile(dataDir, keys.SigningCA),
			"cluster-signing-key-file":         keyFile(dataDir, keys.SigningCAKey),
			"service-account-private-key-file": keyFile(dataDir, keys.SigningServiceAccountKey),
		})
	}
	return f
}

// SchedulerFlags returns the flags of a scheduler that is given the CAs of its clients.
func SchedulerFlags(c *cluster.Cluster, v *validate.Validator, dataDir string) *Flags {
	f := newFlags(c, v)
	if c.Access.Rotated {
		f.own("spec.pki.generation", map[string]string{
			"client-ca-file":               keyFile(dataDir, keys.TrustedCAs),
			"requestheader-client-ca-file": keyFile(dataDir, keys.TrustedFrontProxyCAs),
		})
	}
	return f
}

// Overrides reports whether a field of the spec takes the place of a tenant's flag.
func (f *Flags) Overrides(name string) bool {
	for prefix := range f.owners {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// Keep reports whether a tenant's flag, written as name=value with or without dashes, may stay. A flag that
// the spec overrides is dropped with a warning, because an error would block a setting that the platform
// enforces. Only a flag that would lose data, defeat a revocation or stop the API server is an error.
func (f *Flags) Keep(at *field.Path, flag string) bool {
	name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
	name = strings.TrimRight(strings.ReplaceAll(name, "_", "-"), "+-") // k3s appends with name+=value
	switch {
	case name == anonymousAuth && !f.Overrides(name):
		delete(f.Values, name)
	case name == "authorization-mode" && strings.Contains(value, "AlwaysAllow") && f.cluster.Access.Kubeconfig.Generation > 0:
		f.validator.Forbid(at, "with AlwaysAllow in authorization-mode, spec.kubeconfig.generation would revoke nothing; remove that mode")
	case name == IssuerFlag && value != "" && (value == f.FirstIssuer || slices.Contains(f.Added, Flag{name, value})):
		f.validator.Forbid(at, "the API server does not start while service-account-issuer repeats an issuer of spec.workloadIdentity; remove the flag")
	case name == IssuerFlag && slices.Contains(f.cluster.Access.Issuers, value):
		f.validator.Forbid(at, "the API server does not start while service-account-issuer is also an issuer in spec.authentication.jwt; remove one")
	}
	for prefix, owner := range f.owners {
		switch {
		case !strings.HasPrefix(name, prefix):
			continue
		case owner == ownerEncryption:
			f.validator.Forbid(at, "the flag %q cannot be set together with spec.encryption, whose keys would not read what yours have written; "+
				"remove spec.encryption, or decrypt every Secret before you remove the flag", name)
		case owner == ownerAuthentication && len(f.cluster.Access.Issuers) == 0 && !f.validator.Enforced(cluster.Spec.Child("authentication")):
			f.validator.Forbid(at, "the flag %q cannot be set together with conditions in spec.authentication.anonymous; move its issuer to spec.authentication.jwt", name)
		default:
			f.validator.Warnf("%s: the flag %q is overridden by %s", at, name, owner)
		}
		return false
	}
	return true
}

// KeepArgs is Keep for a command line, where a value may be the word after its flag.
func (f *Flags) KeepArgs(at *field.Path, args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		words := args[i : i+1]
		if !strings.Contains(args[i], "=") && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			words = args[i : i+2]
		}
		if f.Keep(at.Index(i), strings.Join(words, "=")) {
			kept = append(kept, words...)
		}
		i += len(words) - 1
	}
	return kept
}

// RequireForAnonymousPaths refuses conditions in spec.authentication.anonymous unless the release can apply
// them. releases names those that can.
func RequireForAnonymousPaths(c *cluster.Cluster, v *validate.Validator, supported bool, releases string) {
	if c.Access.Anonymous == cluster.AnonymousOnPaths && !supported {
		v.Forbid(cluster.Spec.Child("authentication", "anonymous", "conditions"), "the API server of %s %s does not start with these; use %s, or remove them and keep only enabled",
			c.Distribution.Name, c.Version, releases)
	}
}
