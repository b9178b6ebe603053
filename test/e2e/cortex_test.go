package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Rules and alertmanager configs are picked up, and rules run, every second.
const quickRules = `ruler: {poll_interval: 1s, evaluation_interval: 1s, resend_delay: 1s}, alertmanager: {poll_interval: 1s}`

func (c *cluster) editCortex(fields string) {
	c.t.Helper()
	c.edit(`{addons: {cortex: {` + fields + `}}}`)
}

// addRules gives the ruler a rule that records and one that alerts.
func (x *cortex) addRules() {
	x.t.Helper()
	post := func(url, body string) func() error {
		return func() error {
			_, err := request(http.MethodPost, url, "application/yaml", []byte(body))
			return err
		}
	}
	eventually(x.t, "the alertmanager takes a config", post(x.status("cortex", "alertmanagerURL")+"/api/v1/alerts",
		`alertmanager_config: "{route: {receiver: nobody}, receivers: [{name: nobody}]}"`))
	eventually(x.t, "the ruler takes rules", post(x.status("cortex", "rulerURL")+"/api/v1/rules/e2e",
		`{name: e2e, rules: [{record: recorded, expr: count(pushed)}, {alert: SamplesArrive, expr: recorded > 0}]}`))
}

func (x *cortex) expectAlert() {
	x.t.Helper()
	eventually(x.t, "a rule records, and its alert reaches the alertmanager", func() error {
		return errors.Join(x.finds(`recorded`, 1), answers(x.status("cortex", "alertmanagerURL")+"/alertmanager/api/v2/alerts", "SamplesArrive"))
	})
}

// expectNoCrash fails the test if a container of Cortex has restarted.
func (c *cluster) expectNoCrash() {
	c.t.Helper()
	for _, pod := range c.pods("") {
		if strings.HasPrefix(pod.Labels["app.kubernetes.io/component"], "cortex-") && restarts(pod) > 0 {
			c.t.Errorf("%s has restarted %d times", pod.Name, restarts(pod))
		}
	}
}

func TestKeepSamplesInOneCortexPod(t *testing.T) {
	t.Parallel()
	c := newNamespaceWithoutServers(t).apply("demo", `{datastore: {kine: {}}, addons: {cortex: {scrape: false}}}`)
	x := c.cortex()
	eventually(t, "a sample is accepted", x.push)
	x.expectAllSamples("at first")
	c.expectNoCrash()

	c.kill(c.pods("cortex-all")[0])
	x.expectAllSamples("after a kill")

	pods := c.podRuns()
	c.editCortex(`runtimeConfig: {overrides: {fake: {ingestion_rate: 54321}}}`)
	eventually(t, "the runtime config is reloaded", func() error {
		return answers(strings.TrimSuffix(x.queryURL, "/prometheus")+"/runtime_config", "ingestion_rate: 54321")
	})
	must(t, c.podRuns().same(pods))

	old := c.pods("cortex-all")
	c.editCortex(`components: {ruler: {}, alertmanager: {}}, config: {` + quickRules + `}`)
	c.waitReplaced("cortex-all", old)
	c.waitFor("AddonsReady")
	x.expectAllSamples("after a rollout")
	x.addRules()
	x.expectAlert()
	c.expectNoCrash()
}

func TestKeepSamplesInCortexMicroservices(t *testing.T) {
	soak(t)
	t.Parallel()
	ns := newNamespaceWithoutServers(t)
	b := ns.createBucket()
	ns.createSecret("s3", b.credentials())
	// The config only shortens Cortex's waits.
	c := ns.apply("demo", `
datastore: {kine: {}}
addons:
  cortex:
    mode: Microservices
    scrape: false
    storage: `+b.storage()+`
    components:
      querier: {replicas: 1}
      queryFrontend: {replicas: 1}
      storeGateway: {replicas: 1}
      ruler: {replicas: 1}
      alertmanager: {replicas: 1}
    config: {`+quickRules+`,
      ingester: {lifecycler: {min_ready_duration: 3s}},
      frontend_worker: {dns_lookup_duration: 2s},
      blocks_storage: {bucket_store: {sync_interval: 5s}},
      store_gateway: {sharding_ring: {wait_stability_min_duration: 0s}},
      compactor: {cleanup_interval: 5s, sharding_ring: {wait_stability_min_duration: 0s}}}`)
	x := c.cortex()
	eventually(t, "a sample is accepted", x.push)
	x.expectAllSamples("at first")
	x.addRules()
	x.expectAlert()
	c.expectNoCrash()

	// With three copies of each sample, no write may fail twice.
	stopWriting := keepRequesting(t, x.push)
	c.kill(c.pods("cortex-ingester")[1])
	x.expectAllSamples("after an ingester was killed")

	ingesters := c.pods("cortex-ingester")
	c.editCortex(`config: {querier: {timeout: 1m}}`)
	stopCounting := keepRequesting(t, func() error { return c.readyIngesters(2) })
	c.waitReplaced("cortex-ingester", ingesters)
	stopCounting()
	x.expectAllSamples("after a rollout")
	stopWriting()

	// While Cortex scales down, each sample has one copy, so many samples are only on the ingesters
	// that are removed. An ingester that is stopping refuses writes until the distributors know of it.
	stopWriting = keepRequesting(t, x.pushPatiently)
	c.editCortex(`components: {ingester: {replicas: 1}}`)
	eventually(t, "one ingester is left", func() error {
		if pods := c.pods("cortex-ingester"); len(pods) != 1 {
			return fmt.Errorf("there are %d", len(pods))
		}
		return nil
	})
	stopWriting()
	c.waitFor("AddonsReady")
	x.expectAllSamples("after a scale-down")
	eventually(t, "a late sample is accepted", func() error { return x.pushAt(time.Now().Add(-5 * time.Minute)) })
	x.expectAlert()
	c.expectNoCrash()

	files, err := b.call(http.MethodGet)
	must(t, err)
	if !strings.Contains(files, "<Key>fake/bucket-index") || !strings.Contains(files, "<Key>rules/fake/") || strings.Count(files, "/bucket-index.json.gz<") != 1 {
		t.Errorf("the bucket must have blocks and rules, and an index only for the blocks:\n%s", files)
	}
}

func (c *cluster) readyIngesters(least int) error {
	var pods corev1.PodList
	if err := host.List(ctx, &pods, client.InNamespace(c.namespace.name), client.MatchingLabels{"app.kubernetes.io/component": "cortex-ingester"}); err != nil {
		return err
	}
	ready := 0
	for _, pod := range pods.Items {
		if podReady(pod) {
			ready++
		}
	}
	if ready < least {
		return fmt.Errorf("only %d ingesters are ready", ready)
	}
	return nil
}

func TestServeWhileCortexIsSick(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	b := ns.createBucket()
	c := ns.apply("demo", `{addons: {cortex: {scrape: false, storage: `+b.storage()+`}}}`)
	waitServing := func() {
		t.Helper()
		c.waitFor("DatastoreReady", "ControlPlaneReady")
	}
	waitComplaint := func(words string) {
		t.Helper()
		eventually(t, "AddonsReady says "+words, func() error {
			if addons := c.condition("AddonsReady"); addons.Status != "False" || !strings.Contains(addons.Message, words) {
				return fmt.Errorf("it is %s: %s", addons.Status, addons.Message)
			}
			return nil
		})
	}

	waitServing()
	waitComplaint("s3")
	w, before := c.writeWitness(), c.podRuns()
	if pods := c.pods("cortex-all"); len(pods) > 0 {
		t.Errorf("%s runs without its Secret", pods[0].Name)
	}

	c.editCortex(`config: {limits: {no_such_limit: 1}}`)
	secret := ns.createSecret("s3", b.credentials())
	eventually(t, "Cortex crashes on its config", func() error {
		if pods := c.pods("cortex-all"); len(pods) == 0 || restarts(pods[0]) == 0 {
			return errors.New("it has not")
		}
		return nil
	})
	waitComplaint("Cortex")
	waitServing()
	w.expectKept()

	// Correcting the spec is enough: nobody deletes the stuck pod.
	c.editCortex(`config: null`)
	x := c.cortex()
	eventually(t, "a sample is accepted", x.push)

	// A Cortex that runs goes on without its Secret.
	must(t, host.Delete(ctx, secret))
	waitComplaint("s3")
	x.expectAllSamples("with the Secret gone")
	waitServing()
	w.expectKept()

	after := c.podRuns()
	delete(after, "Pod/"+c.pods("cortex-all")[0].Name)
	must(t, after.same(before))
}

func TestQueryTheGuestsMetrics(t *testing.T) {
	soak(t)
	t.Parallel()
	ns := newNamespace(t)
	c := ns.apply("demo", `{controlPlane: {replicas: 2, `+ns.withMachines()+`}, datastore: {etcd: {members: 1}}, endpoint: {type: NodePort}, join: {}, addons: {cortex: {}, metricsServer: {enabled: false}}}`)
	c.waitUp()
	x := c.cortex()
	const agent = "function-managed-cluster:prometheus-agent"
	guest := c.guest()
	if onPrivateHost() {
		c.startMachines(t, "machine-1")
	}

	eventually(t, "each API server's requests are found", func() error {
		return x.finds(`count by (instance) (apiserver_request_total{job="apiserver", cluster="demo"})`, 2)
	})
	must(t, guest.denies(agent, "", "get,list,watch secrets", "get,list pods", "get,create nodes/proxy", "update,patch nodes", "create configmaps"))
	if onPrivateHost() {
		eventually(t, "the node's metrics are found", func() error {
			return errors.Join(x.finds(`kubelet_running_pods{node="machine-1"}`, 1), x.finds(`up{job="cadvisor", node="machine-1"} == 1`, 1))
		})
	}
	c.expectNoCrash()
}
