package scenario

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	anIssuer = `{issuer: {url: "https://id.example.com", audiences: [demo]}, claimMappings: {username: {claim: sub, prefix: "id:"}}}`
	withJWT  = `authentication: {jwt: [` + anIssuer + `]}`
	audited  = `audit: {}`
)

var everyDistribution = []string{"kubernetes", "k0s", "k3s"}

// apiServerFlags returns the values of each API server flag, whether they come from arguments or from the config.
func (s *scenario) apiServerFlags() map[string][]string {
	s.t.Helper()
	var pairs []string
	args := tree.Strings(s.get(serversKey).Get(mainContainer + ".args"))
	switch s.Spec["distribution"] {
	case "k0s":
		for name, value := range s.config().Map("spec.api.extraArgs") {
			pairs = append(pairs, fmt.Sprint(name, "=", value))
		}
		pairs = append(pairs, tree.Strings(s.config().Get("spec.api.rawArgs"))...)
	case "k3s":
		pairs = tree.Strings(s.config()["kube-apiserver-arg"])
		for _, arg := range args {
			pairs = append(pairs, strings.TrimPrefix(arg, "--kube-apiserver-arg="))
		}
	default:
		pairs = args
	}
	flags := map[string][]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(strings.TrimLeft(pair, "-"), "=")
		flags[name] = append(flags[name], value)
	}
	return flags
}

// apiServerFile returns the file that a flag names, as the container has it.
func (s *scenario) apiServerFile(flag string) simhost.Object {
	s.t.Helper()
	pod := s.get(serversKey).Map("spec.template")
	for _, file := range s.apiServerFlags()[flag] {
		for _, mount := range pod.List("spec.containers.main.volumeMounts") {
			for _, item := range pod.Map("spec.volumes", mount.Text("name")).List("downwardAPI.items") {
				if path.Join(mount.Text("mountPath"), item.Text("path")) == file {
					return parseObject(s.t, pod.Text("metadata.annotations", strings.Split(item.Text("fieldRef.fieldPath"), "'")[1]))
				}
			}
		}
	}
	s.t.Fatalf("the API server has no file for --%s", flag)
	return nil
}

func TestAuthenticationAndAuditReachARunningAPIServer(t *testing.T) {
	t.Parallel()
	for _, distribution := range everyDistribution {
		t.Run(distribution, func(t *testing.T) {
			s := runningScenario(t, "distribution: "+distribution)
			before := s.get(serversKey).Map("spec.template.spec")
			s.edit(withJWT, audited).becomesReady()
			wantFields(t, s.apiServerFile("authentication-config"), `{apiVersion: apiserver.config.k8s.io/v1, jwt.0.issuer.audiences: [demo], anonymous: null}`)
			wantNotIn(t, "the default policy", asYAML(t, s.apiServerFile("audit-policy-file")), "level: Request")
			wantFields(t, s.get(serversKey), `spec.template.spec.initContainers.audit.restartPolicy: Always`)

			// kubeadm reads cluster-info anonymously. k0s and k3s refuse anonymous requests, and must still do so with OIDC.
			want := []string{"false"}
			if distribution == "kubernetes" {
				want = nil
			}
			wantSame(t, "anonymous-auth", want, s.apiServerFlags()["anonymous-auth"])

			s.edit(`audit: {policy: {rules: [{level: Request}]}}`).becomesReady()
			wantFields(t, s.apiServerFile("audit-policy-file"), `{apiVersion: audit.k8s.io/v1, kind: Policy, rules.0.level: Metadata, rules.1: {level: Request}}`)

			s.edit(`{authentication: null, audit: {enabled: false}}`).becomesReady()
			wantSame(t, "the pod", before, s.get(serversKey).Map("spec.template.spec"))
		})
	}
}

func TestAnEarlierKubernetesGetsTheFileThatItReads(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `version: 1.33.7`, withJWT)
	wantFields(t, s.apiServerFile("authentication-config"), `apiVersion: apiserver.config.k8s.io/v1beta1`)
}

func TestATenantsOwnFlagsCannotUndoAuditOrStopTheAPIServer(t *testing.T) {
	t.Parallel()
	routes := map[string]string{
		"extraArgs":       `{distribution: kubernetes, controlPlane: {config: {apiServer: {extraArgs: {audit-log-path: /dev/null, oidc-client-id: x, audit-webhook-mode: batch}}}}}`,
		"args":            `{distribution: kubernetes, controlPlane: {args: [--audit_log_path, /dev/null, --oidc-client-id=x, --audit-webhook-mode=batch]}}`,
		"k0s's extraArgs": `controlPlane: {config: {spec: {api: {extraArgs: {audit-log-path: /dev/null, oidc-client-id: x, audit-webhook-mode: batch}}}}}`,
		"k0s's rawArgs":   `controlPlane: {config: {spec: {api: {rawArgs: [--audit_log_path, /dev/null, --oidc-client-id=x, --audit-webhook-mode=batch]}}}}`,
		"k3s's config":    `{distribution: k3s, controlPlane: {config: {kube-apiserver-arg: [audit-log-path=/dev/null, --oidc-client-id=x, audit-webhook-mode=batch]}}}`,
		"k3s's args":      `{distribution: k3s, controlPlane: {args: [--kube-apiserver-arg, audit-log-path=/dev/null, --kube-apiserver-arg=oidc-client-id=x, --kube-apiserver-arg=audit-webhook-mode=batch]}}`,
	}
	for route, patch := range routes {
		t.Run(route, func(t *testing.T) {
			s := runningScenario(t, patch)
			wantIn(t, "the flags while the features are off", fmt.Sprint(s.apiServerFlags()), "/dev/null", "oidc-client-id")

			flags := s.edit(withJWT, audited).becomesReady().apiServerFlags()
			wantNotIn(t, "the flags", fmt.Sprint(flags), "/dev/null", "oidc-")
			wantSame(t, "a flag that does no harm", []string{"batch"}, flags["audit-webhook-mode"])
			wantIn(t, "the warnings", s.warnings(), `"audit-log-path" is overridden by spec.audit`, `"oidc-client-id" is overridden by spec.authentication`)
		})
	}
}

func TestWhatWouldStopAnAPIServerIsRefusedByItsField(t *testing.T) {
	t.Parallel()
	jwt := func(patch string) string {
		return "authentication: {jwt: [" + tree.JSON(parseObject(t, anIssuer).Patched(parseObject(t, patch))) + "]}\n"
	}
	const at = "spec.authentication.jwt[0]."
	for patch, refusal := range map[string]string{
		jwt(`issuer: {url: "http://id.example.com"}`):                        at + "issuer.url",
		jwt(`issuer: {url: "https://me:hunter2@id.example.com"}`):            at + "issuer.url",
		jwt(`issuer: {url: "https://kubernetes.default.svc"}`):               at + "issuer.url",
		jwt(`issuer: {url: "https://kubernetes.default.svc.cluster.local"}`): at + "issuer.url",
		jwt(`issuer: {audiences: [a, b]}`):                                   at + "issuer.audienceMatchPolicy",
		jwt(`issuer: {audience: a}`):                                         `did you mean "audiences"`,
		jwt(`issuer: {certificateAuthority: bm90IFBFTQ==}`):                  at + "issuer.certificateAuthority",
		jwt(`issuer: {egressSelectorType: controlplane}`):                    at + "issuer.egressSelectorType",
		jwt(`claimMappings: {username: {prefix: null}}`):                     at + "claimMappings.username.prefix",
		jwt(`claimValidationRules: [{expression: "claims.hd =="}]`):          at + "claimValidationRules[0].expression",

		jwt(`claimMappings: {groups: {expression: "[string(claims.a)].sort()"}}`) + "version: 1.33.7":                             "Kubernetes 1.33 cannot compile this",
		withJWT + "\n" + `controlPlane: {config: {spec: {api: {extraArgs: {service-account-issuer: "https://id.example.com"}}}}}`: "service-account-issuer is also an issuer",

		`authentication: {jwt: [` + anIssuer + `, ` + anIssuer + `]}`:   "spec.authentication.jwt[1].issuer.url",
		`audit: {policy: {kind: Policy}}`:                               "spec.audit.policy.rules",
		`audit: {policy: {rules: [{level: All}]}}`:                      "spec.audit.policy.rules[0].level",
		`audit: {policy: {rules: [{level: None, user: [a]}]}}`:          `did you mean "users"`,
		`audit: {policy: {apiVersion: v1, rules: [{level: Metadata}]}}`: "spec.audit.policy.apiVersion",
	} {
		wantNotIn(t, "the refusal", newScenario(t, patch).isRefused(refusal), "hunter2")
	}
	runningScenario(t, jwt(`claimMappings: {groups: {expression: "[string(claims.a)].sort()"}}`))
}
