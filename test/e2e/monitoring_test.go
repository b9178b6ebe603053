package e2e

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"testing"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/client-go/rest"
)

func fetchPage(config *rest.Config, url string) (status int, page string, err error) {
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return 0, "", err
	}
	defer client.CloseIdleConnections()
	response, err := client.Get(url)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return response.StatusCode, string(body), err
}

// scrapeTheControlPlane finds its targets as Prometheus would, with the settings of docs/tenants/metrics.md.
func scrapeTheControlPlane(t *testing.T, c *cluster) {
	needPrivateHost(t, "lets the tests reach a pod's address")
	credential := c.secret("metrics").Data
	selfSigned := rest.TLSClientConfig{Insecure: true, CertData: credential["tls.crt"], KeyData: credential["tls.key"]}
	verified := rest.TLSClientConfig{CAData: credential["ca.crt"], ServerName: "kubernetes", CertData: credential["tls.crt"], KeyData: credential["tls.key"]}

	var slices discoveryv1.EndpointSliceList
	c.find(&slices, "monitoring")
	targets := map[string]string{}
	for _, slice := range slices.Items {
		for _, port := range slice.Ports {
			targets[*port.Name] = net.JoinHostPort(slice.Endpoints[0].Addresses[0], strconv.Itoa(int(*port.Port)))
		}
	}
	for port, job := range map[string]struct {
		scheme, series string
		tls            rest.TLSClientConfig
	}{
		"apiserver":          {"https", "apiserver_request_total{", verified},
		"controller-manager": {"https", `workqueue_depth{name="deployment"}`, selfSigned},
		"scheduler":          {"https", "scheduler_pending_pods{", selfSigned},
		"etcd":               {"http", "etcd_server_has_leader 1", rest.TLSClientConfig{}},
	} {
		url := job.scheme + "://" + targets[port] + "/metrics"
		eventually(t, port+" is scraped", func() error {
			_, page, err := fetchPage(&rest.Config{TLSClientConfig: job.tls}, url)
			return errors.Join(err, holdsAll(page, job.series))
		})
		if job.scheme == "http" {
			continue
		}
		status, _, err := fetchPage(&rest.Config{TLSClientConfig: rest.TLSClientConfig{Insecure: true}}, url)
		if must(t, err); status != http.StatusUnauthorized && status != http.StatusForbidden {
			t.Errorf("%s answers %d to a client with no certificate", port, status)
		}
	}
	for _, path := range []string{"/api/v1/secrets", "/api/v1/pods", "/api/v1/nodes", "/debug/pprof/heap"} {
		status, _, err := fetchPage(&rest.Config{TLSClientConfig: verified}, "https://"+targets["apiserver"]+path)
		if must(t, err); status != http.StatusForbidden {
			t.Errorf("the credential gets %d for %s", status, path)
		}
	}
}

// scrapeTheFleet finds the function's port as the PodMonitor does.
func scrapeTheFleet(t *testing.T, c *cluster) {
	needPrivateHost(t, "lets the tests reach a pod's address")
	pods, err := functionPods()
	must(t, err)
	var address string
	for _, port := range pods[0].Spec.Containers[0].Ports {
		if port.Name == "metrics" {
			address = net.JoinHostPort(pods[0].Status.PodIP, strconv.Itoa(int(port.ContainerPort)))
		}
	}
	labels := fmt.Sprintf(`name=%q,namespace=%q`, c.name, c.namespace.name)
	eventually(t, "the function's metrics have the cluster", func() error {
		_, page, err := fetchPage(&rest.Config{}, "http://"+address+"/metrics")
		return errors.Join(err, holdsAll(page,
			`managedcluster_ready{`+labels+`,reason="Available"} 1`,
			`managedcluster_info{distribution="kubernetes",`+labels+`,version="`+c.distribution.version+`"} 1`,
			`managedcluster_rollout_pending{`+labels+`} 0`,
			`managedcluster_certificates_expiry_timestamp_seconds{`+labels+`} `))
	})
}
