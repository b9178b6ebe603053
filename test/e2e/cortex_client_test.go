package e2e

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	corev1 "k8s.io/api/core/v1"
)

// A cortex is a client of a cluster's Cortex, at the URLs in its status.
type cortex struct {
	*cluster
	queryURL, writeURL string

	mu sync.Mutex
	// sent counts the samples that were tried, and accepted lists those that Cortex took.
	sent     int
	accepted []string
}

// Each request has its own connection, so that it reaches the pods that are running at that moment.
var cortexHTTP = &http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}

// cortex waits until the add-on is ready.
func (c *cluster) cortex() *cortex {
	c.t.Helper()
	c.waitFor("AddonsReady")
	return &cortex{cluster: c, queryURL: c.status("cortex", "queryURL"), writeURL: c.status("cortex", "remoteWriteURL")}
}

func request(method, url, contentType string, body []byte) (string, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	if contentType != "" {
		req.Header.Set("Content-Type", contentType)
	}
	response, err := cortexHTTP.Do(req)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode/100 != 2 {
		err = fmt.Errorf("%s %s: %s: %.300s", method, url, response.Status, answer)
	}
	return string(answer), err
}

// answers returns nil if a GET succeeds and its answer holds the words.
func answers(url, words string) error {
	answer, err := request(http.MethodGet, url, "", nil)
	if err == nil && !strings.Contains(answer, words) {
		err = fmt.Errorf("%s lacks %q: %.500s", url, words, answer)
	}
	return err
}

// writeRequest encodes one sample for Prometheus's remote write protocol.
func writeRequest(at time.Time, labels ...[2]string) []byte {
	field := func(to []byte, number protowire.Number, content []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(to, number, protowire.BytesType), content)
	}
	var series []byte
	for _, label := range labels {
		series = field(series, 1, field(field(nil, 1, []byte(label[0])), 2, []byte(label[1])))
	}
	sample := protowire.AppendFixed64(protowire.AppendTag(nil, 1, protowire.Fixed64Type), math.Float64bits(1))
	sample = protowire.AppendVarint(protowire.AppendTag(sample, 2, protowire.VarintType), uint64(at.UnixMilli()))
	message := field(nil, 1, field(series, 2, sample))

	// This is Snappy with no compression: the length, then one literal of up to 256 bytes.
	return slices.Concat(binary.AppendUvarint(nil, uint64(len(message))), []byte{60 << 2, byte(len(message) - 1)}, message)
}

// push writes a sample of a new series, so that the samples spread over all ingesters.
func (x *cortex) push() error { return x.pushAt(time.Now()) }

// pushPatiently is push for a client that, like Prometheus, keeps retrying.
func (x *cortex) pushPatiently() error {
	at := time.Now()
	err := x.pushAt(at)
	for err != nil && time.Since(at) < 30*time.Second {
		time.Sleep(pollInterval)
		err = x.pushAt(at)
	}
	return err
}

func (x *cortex) pushAt(at time.Time) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.sent++
	n := strconv.Itoa(x.sent)
	_, err := request(http.MethodPost, x.writeURL, "application/x-protobuf", writeRequest(at, [2]string{"__name__", "pushed"}, [2]string{"n", n}))
	if err == nil {
		x.accepted = append(x.accepted, n)
	}
	return err
}

// query returns one label of each series in an instant query's result.
func (x *cortex) query(promQL, label string) ([]string, error) {
	answer, err := request(http.MethodGet, x.queryURL+"/api/v1/query?query="+url.QueryEscape(promQL), "", nil)
	if err != nil {
		return nil, err
	}
	var decoded struct {
		Data struct {
			Result []struct{ Metric map[string]string }
		}
	}
	err = json.Unmarshal([]byte(answer), &decoded)
	var values []string
	for _, series := range decoded.Data.Result {
		values = append(values, series.Metric[label])
	}
	return values, err
}

// finds returns nil if a query has exactly so many series.
func (x *cortex) finds(promQL string, want int) error {
	series, err := x.query(promQL, "")
	if err == nil && len(series) != want {
		err = fmt.Errorf("%s has %d series; want %d", promQL, len(series), want)
	}
	return err
}

// expectAllSamples waits until a query finds every sample that Cortex has accepted.
func (x *cortex) expectAllSamples(when string) {
	x.t.Helper()
	x.mu.Lock()
	accepted := slices.Clone(x.accepted)
	x.mu.Unlock()
	if len(accepted) == 0 {
		x.t.Fatal("no sample was accepted")
	}
	eventually(x.t, fmt.Sprintf("all %d samples are found %s", len(accepted), when), func() error {
		found, err := x.query(`last_over_time(pushed[1h])`, "n")
		missing := slices.DeleteFunc(slices.Clone(accepted), func(n string) bool { return slices.Contains(found, n) })
		if err == nil && len(missing) > 0 {
			err = fmt.Errorf("%d are missing: %.200s", len(missing), strings.Join(missing, " "))
		}
		return err
	})
}

// kill ends a pod's program with no chance to flush, and waits until it is back.
func (c *cluster) kill(pod corev1.Pod) {
	c.t.Helper()
	if onPrivateHost() {
		id := strings.TrimPrefix(pod.Status.ContainerStatuses[0].ContainerID, "containerd://")
		_, err := run("", "ctr", "--namespace=k8s.io", "tasks", "kill", "--signal=SIGKILL", id)
		must(c.t, err)
	} else {
		_, err := kubectl("delete", "pod", "--namespace="+pod.Namespace, pod.Name, "--grace-period=0", "--force")
		must(c.t, err)
	}
	eventually(c.t, pod.Name+" is back", func() error {
		now := corev1.Pod{ObjectMeta: named(pod.Namespace, pod.Name)}
		if err := host.refresh(&now); err != nil {
			return err
		}
		if now.UID == pod.UID && restarts(now) == restarts(pod) || !podReady(now) {
			return errors.New("it has not restarted, or is not ready")
		}
		return nil
	})
}

// A bucket is a test's own on the S3 server.
type bucket struct {
	server *url.URL
	name   string
}

func (ns *namespace) createBucket() bucket {
	ns.t.Helper()
	server, err := url.Parse(needEnv(ns.t, "E2E_S3_URL"))
	must(ns.t, err)
	b := bucket{server: server, name: ns.name}
	eventually(ns.t, "the bucket is made", func() error {
		_, err := b.call(http.MethodPut)
		return err
	})
	return b
}

func (b bucket) call(method string) (string, error) {
	return run(fmt.Sprintf("user = %q", b.credentials()["AWS_ACCESS_KEY_ID"]+":"+b.credentials()["AWS_SECRET_ACCESS_KEY"]),
		"curl", "--config", "-", "--silent", "--show-error", "--fail", "--noproxy", "*", "--aws-sigv4", "aws:amz:us-east-1:s3",
		"--request", method, b.server.Scheme+"://"+b.server.Host+"/"+b.name)
}

func (b bucket) credentials() map[string]string {
	secret, _ := b.server.User.Password()
	return map[string]string{"AWS_ACCESS_KEY_ID": b.server.User.Username(), "AWS_SECRET_ACCESS_KEY": secret}
}

// storage is the add-on's storage field, with its credentials in the Secret s3.
func (b bucket) storage() string {
	return fmt.Sprintf(`{s3: {bucket: %s, endpoint: %q, region: us-east-1, insecure: %t, secretName: s3}}`, b.name, b.server.Host, b.server.Scheme == "http")
}
