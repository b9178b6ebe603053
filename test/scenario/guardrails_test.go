package scenario

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const mirror = "mirror.example.com/k8s"

func TestWithARegistryNoImageComesFromAnywhereElse(t *testing.T) {
	t.Parallel()
	const sidecars = `{podTemplate: {spec: {initContainers: [{name: a, image: busybox}], containers: [{name: b, image: "mirror.example.com.evil.org/k8s/b"}],
  volumes: [{name: c, image: {reference: "localhost:5000/c"}}]}}}`
	for name, patches := range map[string][]string{
		"k0s": {withEverything, `controlPlane: ` + sidecars, `addons: {flatcarUpdates: {agent: ` + sidecars + `}, aperture: ` + sidecars + `, cortex: ` + sidecars + `}`,
			`controlPlane: {config: {spec: {images: {repository: evil.org, coredns: {image: evil.org/coredns}}}}}`,
			`manifests: [{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: nginx}]}}]`},
		"k3s":       {onK3s, withMicroservices, `agents: [{name: a, image: evil.org/k3s}]`, `controlPlane: {config: {system-default-registry: evil.org, helm-job-image: evil.org/helm}}`},
		"a restore": {withRestore, `datastore: {etcd: {image: evil.org/etcd}}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, patches...).input(`images: {registry: ` + mirror + `, pullSecrets: [pull]}`)
			s.settle()
			objects := []simhost.Object{s.config()}
			if s.Resource(bundleKey) != nil {
				objects = append(append(objects, s.stack("addons.yaml")...), s.stack("manifests.yaml")...)
			}
			for _, object := range s.Resources() {
				objects = append(objects, object)
			}

			found := 0
			for _, object := range objects {
				tree.Walk(map[string]any(object), func(fields tree.Map) {
					for _, key := range []string{"image", "reference", "repository", "system-default-registry", "helm-job-image"} {
						if image, ok := fields[key].(string); ok {
							if found++; !strings.HasPrefix(image+"/", mirror+"/") {
								t.Errorf("%s %s has the %s %s", object.Kind(), object.Name(), key, image)
							}
						}
					}
				})
			}
			if found < 3 {
				t.Errorf("found only %d images", found)
			}
			for _, template := range s.podTemplates() {
				wantFields(t, template, `spec.imagePullSecrets: [{name: pull}]`)
			}
		})
	}
}

func TestAPolicyCannotBeBypassed(t *testing.T) {
	t.Parallel()
	const (
		hostPath   = `{podTemplate: {spec: {volumes: [{name: root, hostPath: {path: /}}]}}}`
		privileged = `{podTemplate: {spec: {initContainers: [{name: a, image: busybox, securityContext: {privileged: true}}]}}}`
		versions   = `policy: {versions: "~1.34"}`
		registry   = `images: {registry: ` + mirror + `}`
		restricted = `policy: {podSecurity: restricted}`
	)
	for _, c := range []struct{ input, spec, path, rule string }{
		{``, withPool, "spec.agents", "policy.allowAgents"},
		{`defaults: {` + withPool + `}`, ``, "spec.agents", "policy.allowAgents"},
		{``, `addons: {flatcarUpdates: {delivery: Host, nodeSelector: {a: b}}}`, "spec.addons.flatcarUpdates.delivery", "policy.allowHostAddons"},
		{``, `addons: {aperture: {delivery: Host}}`, "spec.addons.aperture.delivery", "policy.allowHostAddons"},
		{``, `controlPlane: ` + hostPath, "spec.controlPlane.podTemplate", "hostPath"},
		{``, `controlPlane: {podTemplate: {spec: {$patch: replace, hostPID: true, containers: [{name: main, image: a}]}}}`, "spec.controlPlane.podTemplate", "hostPID"},
		{``, `datastore: {etcd: ` + privileged + `}`, "spec.datastore.etcd.podTemplate", "privileged"},
		{``, `datastore: {backup: {claimName: a, podTemplate: {spec: {hostNetwork: true}}}}`, "spec.datastore.backup.podTemplate", "hostNetwork"},
		{``, `addons: {cortex: ` + hostPath + `}`, "spec.addons.cortex.podTemplate", "hostPath"},
		{``, `addons: {cortex: {components: {all: ` + privileged + `}}}`, "spec.addons.cortex.components.all.podTemplate", "privileged"},
		{``, `annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}`, "spec", "AppArmor"},
		{restricted, ``, "spec.distribution", "k3s meets restricted"},
		{restricted, `{distribution: k3s, controlPlane: {podTemplate: {spec: {securityContext: {runAsNonRoot: false}}}}}`, "spec.controlPlane.podTemplate", "runAsNonRoot"},
		{versions, `version: 1.35.1`, "spec.version", "policy.versions"},
		{versions, `controlPlane: {image: "example.com/k0s:latest"}`, "spec.controlPlane.image", "policy.versions"},
		{versions, `controlPlane: {image: "example.com/k0s:v1.34.3@sha256:` + strings.Repeat("a", 64) + `"}`, "spec.controlPlane.image", "no digest"},
		{versions, `controlPlane: {podTemplate: {spec: {containers: [{name: main, image: "k0s:v1.35.1"}]}}}`, "spec.controlPlane.podTemplate", "v1.35.1"},
		{registry, `{distribution: k3s, controlPlane: {args: [--system-default-registry=evil.org]}}`, "spec.controlPlane.args[0]", "platform's registry"},
		{registry, `{distribution: k3s, agents: [{name: a, args: [--pause-image, evil.org/pause]}]}`, "spec.agents[0].args[0]", "platform's registry"},
	} {
		t.Run(c.spec, func(t *testing.T) {
			newScenario(t, c.spec).input(`policy: null`).input(c.input).isRefused("- "+c.path+": ", c.rule)
		})
	}
}

func TestAllButK0sAndThePrivilegedMeetRestricted(t *testing.T) {
	t.Parallel()
	newScenario(t, onK3s, withEverything, withMicroservices).input(`policy: {podSecurity: restricted}`).becomesReady()
	newScenario(t, onK3s, onSQLite, withBackup, withRestore).input(`policy: {podSecurity: restricted}`).isRestoring()
}

func TestANarrowerRangeOfVersionsLetsRunningClustersGoOn(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).input(`policy: {versions: ">=1.35"}`)
	s.edit(`join: {}`).staysUndisturbed()
	s.edit(`version: 1.34.4`).isRefused("policy.versions")
	s.edit(`version: 1.35.1`).becomesReady()
}

// simhost fails any reconcile that reads outside the composite's namespace.
func TestNoNameReachesIntoAnotherNamespace(t *testing.T) {
	t.Parallel()
	for path, patch := range map[string]string{
		"spec.pki.secretName":                          `pki: {secretName: %s}`,
		"spec.manifestsFrom[0].secretName":             `manifestsFrom: [{secretName: %s}]`,
		"spec.datastore.kine.dataSourceSecretRef.name": `datastore: {kine: {dataSourceSecretRef: {name: %s, key: url}}}`,
		"spec.datastore.etcd.external.secretName":      `datastore: {etcd: {external: {endpoints: ["https://a"], secretName: %s}}}`,
		"spec.datastore.backup.claimName":              `datastore: {backup: {claimName: %s}}`,
		"spec.addons.cortex.storage.s3.secretName":     `addons: {cortex: {storage: {s3: {bucket: metrics, region: a, secretName: %s}}}}`,
	} {
		pass := newScenario(t, fmt.Sprintf(patch, "../../kube-system/secrets/root")).reconcile(simhost.Faults{})
		wantIn(t, "the Fatal result", pass.Fatal, path)
		wantNotIn(t, "the requirements", pass.Response.GetRequirements().String(), "kube-system/secrets")
	}
}

// expandVariables does to a container's arguments and environment what the kubelet does.
func expandVariables(text string) string {
	return strings.NewReplacer("$$", "$", "$(HOME)", "/expanded").Replace(text)
}

func TestATenantsTextStaysText(t *testing.T) {
	t.Parallel()
	const text = "--note=$(HOME) $$ `id` '\"\\\n: #{a}"
	for _, distribution := range []string{"k0s", "k3s"} {
		s := newScenario(t, "distribution: "+distribution)
		at := map[string]string{"k0s": "spec.api.extraArgs.api-audiences", "k3s": "node-name"}[distribution]
		s.Spec = s.Spec.With("controlPlane.args", []any{text}).With("controlPlane.config."+at, text).
			With("agents", []any{map[string]any{"name": "default", "args": []any{text}}})

		wantSame(t, "the config's value", text, s.becomesReady().config().Text(at))
		for _, key := range []string{serversKey, poolKey} {
			args := argsOf(s.get(key).Map(mainContainer))
			wantSame(t, "the last argument of "+key, text, expandVariables(args[len(args)-1]))
			wantNotIn(t, "the command of "+key, fmt.Sprint(s.get(key).Get(mainContainer+".command")), "--note")
		}
	}

	s := runningScenario(t, `agents: [{name: default, args: ["--kubelet-extra-args=$(HOME)"]}]`)
	wantSame(t, "the kubelet's arguments", []string{"$(HOME)"}, s.helperConfig(poolKey).Agent.KubeletArgs)
}

func TestNoKeyTokenOrPasswordAppearsOutsideASecret(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		var public strings.Builder
		s.edit(`{join: {}, manifests: [{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {password: hunter2-hunter2}}]}`)
		s.becomesReady(func() { fmt.Fprintln(&public, s.Status, s.Conditions) })
		for _, object := range s.Resources() {
			if object.Kind() != "Secret" {
				fmt.Fprintln(&public, object)
			}
		}

		keys := s.get(keysKey).Data()
		secrets := []string{"hunter2", "PRIVATE KEY", keys["server-token"], keys["agent-token"], s.get(joinKey).Data()["token"], s.stack("system.yaml")[1].Data()["token-secret"]}
		for _, name := range []string{"ca.key", "sa.key", "server-token"} {
			secrets = append(secrets, base64.StdEncoding.EncodeToString([]byte(keys[name])))
		}
		s.host.Put(s.get(keysKey).With("data", simhost.Secret("", withEntry(keys, "ca.crt", keys["ca.key"]))["data"]))
		fmt.Fprintln(&public, s.isRefused())

		wantNotIn(t, "what is public", public.String(), secrets...)
	})
}

func TestAPasswordInTheWrongPlaceIsNotRepeated(t *testing.T) {
	t.Parallel()
	for _, patch := range []string{
		`datastore: {kine: %s}`,
		`datastore: {kine: {datasource: %s}}`,
		`datastore: {kine: {dataSource: [%s]}}`,
		`datastore: {kine: {dataSourceSecretRef: %s}}`,
		`datastore: {kine: {dataSourceSecretRef: {name: %s, key: url}}}`,
		`datastore: {kine: {dataSourceSecretRef: {name: db, key: %s}}}`,
		`datastore: {etcd: {external: {endpoints: [%s]}}}`,
		`endpoint: {address: %s}`,
		`controlPlane: {podTemplate: {spec: {containers: [{name: main, env: [{value: %s}]}]}}}`,
	} {
		wantNotIn(t, "the refusal of "+patch, newScenario(t, fmt.Sprintf(patch, `"postgres://kine:hunter2@db/demo"`)).isRefused(), "hunter2")
	}
}
