package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The back end answers with its pod's name. The front end, which has a node port, relays what the
// back end's Service answers. Each formatting verb is the nodeSelector of one of them.
const applicationManifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: back}
spec:
  selector: {matchLabels: {app: back}}
  template:
    metadata: {labels: {app: back}}
    spec:
      nodeSelector: {%s}
      terminationGracePeriodSeconds: 1
      containers:
      - name: web
        image: docker.io/library/busybox:1.37
        command: [sh, -c, 'hostname >/tmp/index.html; echo "serving as $(hostname)"; exec httpd -f -p 8080 -h /tmp']
---
apiVersion: v1
kind: Service
metadata: {name: back}
spec: {selector: {app: back}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  selector: {matchLabels: {app: front}}
  template:
    metadata: {labels: {app: front}}
    spec:
      nodeSelector: {%s}
      terminationGracePeriodSeconds: 1
      containers:
      - name: curl
        image: docker.io/curlimages/curl:8.11.1
        command: [sleep, inf]
      - name: web
        image: docker.io/library/busybox:1.37
        command:
        - sh
        - -c
        - |
          mkdir /tmp/cgi-bin
          printf '#!/bin/sh\necho; exec wget -q -O - http://back.default.svc.cluster.local 2>&1\n' >/tmp/cgi-bin/index.cgi
          chmod +x /tmp/cgi-bin/index.cgi
          exec httpd -f -p 8080 -h /tmp
---
apiVersion: v1
kind: Service
metadata: {name: front}
spec: {type: NodePort, selector: {app: front}, ports: [{port: 80, targetPort: 8080, nodePort: %d}]}
`

const applicationPort = 30080

// asThePod has the arguments with which curl calls the API as its pod's ServiceAccount.
const (
	accountDir = "/var/run/secrets/kubernetes.io/serviceaccount"
	asThePod   = `--cacert ` + accountDir + `/ca.crt --header "Authorization: Bearer $(cat ` + accountDir + `/token)"`
)

// An application is two Deployments in a guest, handled with kubectl and the published kubeconfig.
type application struct {
	guest      *kube
	kubeconfig string

	// wait is the function eventually, or slowly for emulated machines.
	wait func(testing.TB, string, func() error)

	// agentsIn is the namespace of the agent pods, if those are the nodes.
	agentsIn string

	// back and front are the pods as waitServing last found them.
	back, front corev1.Pod
}

// deploy applies the application, with each end on the nodes that have a label, written as "key: value".
func (c *cluster) deploy(t *testing.T, backOn, frontOn string, wait func(testing.TB, string, func() error)) *application {
	t.Helper()
	a := &application{guest: c.guest(), kubeconfig: filepath.Join(t.TempDir(), "kubeconfig"), wait: wait}
	must(t, os.WriteFile(a.kubeconfig, c.secret("kubeconfig").Data["value"], 0o600))
	_, err := a.kubectl(fmt.Sprintf(applicationManifest, backOn, frontOn, applicationPort), "apply", "--filename=-")
	must(t, err)
	return a
}

func (a *application) kubectl(stdin string, args ...string) (string, error) {
	return run(stdin, "timeout", append([]string{"2m", "kubectl", "--kubeconfig=" + a.kubeconfig}, args...)...)
}

// curl runs a shell's command line that starts with curl, in the front end's pod.
func (a *application) curl(args string) (string, error) {
	return a.kubectl("", "exec", a.front.Name, "--container=curl", "--", "sh", "-c", "curl --silent --show-error --fail --max-time 60 "+args)
}

// onlyReadyPod returns the pod that has the labels, if there is just one and it is ready.
func onlyReadyPod(k *kube, labels client.MatchingLabels) (corev1.Pod, error) {
	var pods corev1.PodList
	if err := k.List(ctx, &pods, labels); err != nil {
		return corev1.Pod{}, err
	}
	if len(pods.Items) != 1 {
		return corev1.Pod{}, fmt.Errorf("%d pods have %v", len(pods.Items), labels)
	}
	pod := pods.Items[0]
	if !podReady(pod) {
		return pod, fmt.Errorf("%s is %s, and not ready", pod.Name, pod.Status.Phase)
	}
	return pod, nil
}

func (a *application) waitServing(t *testing.T) {
	t.Helper()
	a.wait(t, "the application answers", func() error {
		var backErr, frontErr error
		a.back, backErr = onlyReadyPod(a.guest, client.MatchingLabels{"app": "back"})
		a.front, frontErr = onlyReadyPod(a.guest, client.MatchingLabels{"app": "front"})
		if err := errors.Join(backErr, frontErr); err != nil {
			return err
		}
		return a.request()
	})
}

// request goes through a node port, the front end, the guest's DNS, a Service and the back end. It needs no API server.
func (a *application) request() error {
	// From outside a given cluster, only its own API server leads to an agent pod.
	if a.agentsIn != "" && !onPrivateHost() {
		body, err := host.clientset.CoreV1().Pods(a.agentsIn).ProxyGet("http", a.front.Spec.NodeName, strconv.Itoa(applicationPort), "/", nil).DoRaw(ctx)
		return says(a.back.Name)(string(body), err)
	}
	return a.expectBackAt(net.JoinHostPort(a.front.Status.HostIP, strconv.Itoa(applicationPort)))
}

func (a *application) expectBackAt(address string) error {
	web := http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := web.Get("http://" + address)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return says(a.back.Name)(string(body), err)
}

// says returns a check that a command succeeded and printed the text.
func says(text string) func(string, error) error {
	return func(output string, err error) error {
		if err == nil && !strings.Contains(output, text) {
			return fmt.Errorf("%.400q lacks %q", output, text)
		}
		return err
	}
}

func (a *application) expectOnTwoNodes(t *testing.T) {
	t.Helper()
	if a.back.Spec.NodeName == a.front.Spec.NodeName {
		t.Fatalf("both ends are on %s", a.back.Spec.NodeName)
	}
}

// expectKubectlWorks checks all that goes from the API server to a node, and a pod's way back to the API.
func (a *application) expectKubectlWorks(t *testing.T) {
	t.Helper()
	a.wait(t, "kubectl logs works", a.readLog)
	a.wait(t, "kubectl exec works", func() error {
		return says(a.back.Name + "\ntyped")(a.kubectl("typed", "exec", "--stdin", a.back.Name, "--", "cat", "/tmp/index.html", "-"))
	})
	a.wait(t, "kubectl port-forward works", a.forwardPort)
	a.wait(t, "a pod reaches kubernetes.default", func() error {
		return says(`"APIVersions"`)(a.curl(asThePod + " https://kubernetes.default/api"))
	})
}

// expectIssuerDiscoveryWorks does in a pod what a program does that checks ServiceAccount tokens by OpenID Connect.
func (a *application) expectIssuerDiscoveryWorks(t *testing.T) {
	t.Helper()
	a.wait(t, "a pod fetches the keys that the issuer names", func() error {
		document, err := a.curl(asThePod + " https://kubernetes.default.svc/.well-known/openid-configuration")
		if err != nil {
			return err
		}
		var issuer struct {
			KeySet string `json:"jwks_uri"`
		}
		if err := json.Unmarshal([]byte(document), &issuer); err != nil {
			return err
		}
		// A test machine reaches the cluster's endpoint too, which a real one's pods may not resolve.
		if !strings.HasPrefix(issuer.KeySet, "https://kubernetes.default.svc") {
			t.Fatalf("the keys are at %s, which is not a name of the guest", issuer.KeySet)
		}
		return says(`"kid"`)(a.curl(asThePod + " " + issuer.KeySet))
	})
}

func (a *application) readLog() error {
	return says("serving as " + a.back.Name)(a.kubectl("", "logs", a.back.Name))
}

func (a *application) forwardPort() error {
	forwarding, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	cmd := exec.CommandContext(forwarding, "kubectl", "--kubeconfig="+a.kubeconfig, "port-forward", "--address=127.0.0.1", "service/back", ":80")
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() {
		stop()
		_ = cmd.Wait() // it was killed
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	var local string
	if _, err := fmt.Sscanf(line, "Forwarding from %s", &local); err != nil {
		return fmt.Errorf("kubectl said %q: %w", line, err)
	}
	return a.expectBackAt(local)
}
