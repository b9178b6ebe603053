package cortex

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const onAzure = `storage: {azure: {account: acme, container: blocks, secretName: azure}}`

func TestEachStoreIsConfigured(t *testing.T) {
	const both = `, components: {ruler: {}, alertmanager: {bucket: own}}`
	for spec, want := range map[string]tree.Map{
		`components: {ruler: {}}`: {
			"blocks_storage.backend": "filesystem", "blocks_storage.filesystem.dir": "/cortex/blocks",
			"ruler_storage.filesystem.dir": "/cortex/ruler-store", "alertmanager.enable_api": false,
		},
		`storage: {s3: {bucket: blocks, region: eu-west-1}}` + both: {
			"blocks_storage.s3":            tree.Map{"bucket_name": "blocks", "endpoint": "s3.eu-west-1.amazonaws.com", "region": "eu-west-1", "insecure": false},
			"ruler_storage.s3.bucket_name": "blocks", "alertmanager_storage.s3.bucket_name": "own", "alertmanager.enable_api": true,
		},
		`storage: {s3: {bucket: blocks, region: cn-north-1}}`: {"blocks_storage.s3.endpoint": "s3.cn-north-1.amazonaws.com.cn", "ruler_storage": nil},
		`storage: {s3: {bucket: blocks, endpoint: "[fd00::1]:9000", insecure: true}}`: {
			"blocks_storage.s3": tree.Map{"bucket_name": "blocks", "endpoint": "[fd00::1]:9000", "insecure": true},
		},
		`storage: {gcs: {bucket: blocks}}` + both: {
			"blocks_storage.gcs.bucket_name": "blocks", "alertmanager_storage": tree.Map{"backend": "gcs", "gcs": tree.Map{"bucket_name": "own"}},
		},
		`storage: {azure: {account: acme, container: blocks, endpointSuffix: blob.core.usgovcloudapi.net}}`: {
			"blocks_storage.azure": tree.Map{"account_name": "acme", "container_name": "blocks", "endpoint_suffix": "blob.core.usgovcloudapi.net"},
		},
	} {
		scene{cortex: spec}.build(t).expectConfig(want)
	}
}

func TestTheTenantsStoreReplacesThePlatforms(t *testing.T) {
	scene{defaults: onS3, cortex: `storage: {gcs: {bucket: mine}}`}.build(t).expectConfig(tree.Map{"blocks_storage.backend": "gcs", "blocks_storage.s3": nil})
	scene{defaults: onS3, cortex: `storage: {s3: {bucket: mine}}`}.build(t).expectConfig(tree.Map{"blocks_storage.s3.bucket_name": "mine", "blocks_storage.s3.region": "eu-west-1"})
}

func TestOnlyWhatOpensTheStoreGetsTheSecret(t *testing.T) {
	for storage, keys := range map[string][]string{
		`s3: {bucket: blocks, region: r, secretName: store-key}`:           {keyS3ID, keyS3Secret},
		`gcs: {bucket: blocks, secretName: store-key}`:                     {keyGCS},
		`azure: {account: acme, container: blocks, secretName: store-key}`: {keyAzure},
	} {
		r := scene{cortex: `mode: Microservices, components: {ruler: {}, alertmanager: {}}, storage: {` + storage + `}`}.build(t)
		for _, w := range r.Workloads {
			role := cluster.RoleOf(w.Object)
			want := !slices.Contains([]string{distributor.role, queryFrontend.role, roleAgent}, role)
			mounted := strings.Contains(tree.JSON(r.pod(role)), `"store-key"`)
			waits := len(w.Secrets) == 1 && w.Secrets[0].Name == "store-key" && slices.Equal(w.Secrets[0].Keys, keys)
			if mounted != want || waits != want {
				t.Errorf("{%s}: %s has the Secret: %t, and waits for it: %t; want %t", storage, role, mounted, waits, want)
			}
			// Cortex serves its command line over HTTP.
			if line := strings.Join(r.pod(role).Spec.Containers[0].Command, " "); strings.Count(line, "$(") != strings.Count(line, "$(POD_IP)") {
				t.Errorf("{%s}: %s runs %s", storage, role, line)
			}
		}
	}
}

func TestPodIdentity(t *testing.T) {
	r := scene{cortex: `storage: {azure: {account: acme, container: blocks}}, serviceAccount: {annotations: {azure.workload.identity/client-id: id}}`}.build(t)
	account, pod := find[*corev1.ServiceAccount](r, shared), r.pod(monolith.role)
	if account.Annotations["azure.workload.identity/client-id"] != "id" || pod.Spec.ServiceAccountName != account.Name ||
		pod.Labels["azure.workload.identity/use"] != "true" || len(r.workload(monolith.role).Secrets) > 0 {
		t.Errorf("got account %s and pod %s", tree.JSON(account), tree.JSON(pod))
	}

	r = scene{cortex: `serviceAccount: {name: mine}`}.build(t)
	if name := r.pod(monolith.role).Spec.ServiceAccountName; name != "mine" || len(every[*corev1.ServiceAccount](r.Objects)) > 0 {
		t.Errorf("the pod runs as %s; want the user's account, and none composed", name)
	}
	if name := r.pod(roleAgent).Spec.ServiceAccountName; name != "" {
		t.Errorf("the agent runs as %s, which can open the store", name)
	}
}

func TestTheHelperIsToldToPutTheAzureKeyInPlace(t *testing.T) {
	r := scene{cortex: onAzure + `, components: {ruler: {}, alertmanager: {}}`}.build(t)
	pod := r.pod(monolith.role)
	var helperConfig protocol.PodConfig
	if err := json.Unmarshal([]byte(pod.Annotations[podspec.AnnotationHelperConfig]), &helperConfig); err != nil {
		t.Fatal(err)
	}
	config := helperConfig.Prepare.Config
	if want := []protocol.SecretValue{{Placeholder: azurePlaceholder, Env: pod.Spec.InitContainers[0].Env[0].Name, Base64: true}}; !slices.Equal(config.Secrets, want) {
		t.Errorf("got %+v; want %+v", config.Secrets, want)
	}
	if command := podspec.MainContainer(&pod.Spec).Command; !slices.Contains(command, "-config.file="+config.To) {
		t.Errorf("%q does not read %s", command, config.To)
	}
	if file := r.workload(monolith.role).Config.Map.Data[configKey]; strings.Count(file, "account_key: "+azurePlaceholder+"\n") != 3 {
		t.Errorf("the blocks, the rules and the alerts do not each have the placeholder:\n%s", file)
	}
}
