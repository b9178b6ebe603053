package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// An etcdClient speaks etcd's JSON API, with the control plane's certificate.
type etcdClient struct {
	members []string // host names
	tls     *tls.Config
}

type etcdMember struct {
	ID        string   `json:"ID"`
	Name      string   `json:"name"`
	PeerURLs  []string `json:"peerURLs"`
	IsLearner bool     `json:"isLearner"`
}

// etcd returns a client of the members that the cluster has now.
func (c *cluster) etcd() *etcdClient {
	c.t.Helper()
	set := c.statefulSet("etcd")
	e := &etcdClient{}
	for i := range *set.Spec.Replicas {
		e.members = append(e.members, fmt.Sprintf("%s-%d.%s.%s.svc", set.Name, i, set.Spec.ServiceName, set.Namespace))
	}

	data := c.etcdCredentials()
	pair, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
	must(c.t, err)
	e.tls = &tls.Config{RootCAs: x509.NewCertPool(), Certificates: []tls.Certificate{pair}}
	e.tls.RootCAs.AppendCertsFromPEM(data["ca.crt"])
	return e
}

func (c *cluster) etcdCredentials() map[string][]byte {
	c.t.Helper()
	var secrets corev1.SecretList
	c.find(&secrets, "control-plane")
	i := slices.IndexFunc(secrets.Items, func(s corev1.Secret) bool {
		return s.Name != c.name+"-kubeconfig" && len(s.Data["tls.key"]) > 0
	})
	if i < 0 {
		c.t.Fatal("no Secret of the control plane holds etcd's client certificate")
	}
	return secrets.Items[i].Data
}

// only returns a client of one member.
func (e *etcdClient) only(member int) *etcdClient {
	return &etcdClient{members: e.members[member : member+1], tls: e.tls}
}

// call tries each member in turn, as etcd's own client does.
func (e *etcdClient) call(method string, request, response any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	errs := []error{errors.New("no member answered")}
	for _, member := range e.members {
		answer, err := postOverTLS(e.tls, "https://"+member+":2379/v3/"+method, body)
		if err == nil {
			return json.Unmarshal(answer, response)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func postOverTLS(config *tls.Config, url string, body []byte) ([]byte, error) {
	client := http.Client{
		Timeout:   10 * time.Second,
		Transport: &http.Transport{DialContext: dial, TLSClientConfig: config, DisableKeepAlives: true},
	}
	response, err := client.Post(url, "application/json", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s: %s", url, response.Status, answer)
	}
	return answer, err
}

// storedAt is where a backup finds a key of the tests'.
func storedAt(key string) []byte { return []byte("/e2e/" + key) }

func (e *etcdClient) put(key string) error {
	return e.call("kv/put", map[string][]byte{"key": storedAt(key), "value": []byte("kept")}, &struct{}{})
}

// actAsServer writes the object by which a backup knows that an API server has run.
func (e *etcdClient) actAsServer() error {
	return e.call("kv/put", map[string][]byte{"key": []byte("/registry/namespaces/kube-system")}, &struct{}{})
}

func (e *etcdClient) has(key string) (bool, error) {
	var found struct {
		KVs []json.RawMessage `json:"kvs"`
	}
	err := e.call("kv/range", map[string][]byte{"key": storedAt(key)}, &found)
	return len(found.KVs) > 0, err
}

// voters returns the members by name, or an error unless there are n and all vote.
func (e *etcdClient) voters(n int) (map[string]etcdMember, error) {
	var list struct {
		Members []etcdMember `json:"members"`
	}
	if err := e.call("cluster/member/list", map[string]bool{"linearizable": true}, &list); err != nil {
		return nil, err
	}
	voters := map[string]etcdMember{}
	for _, m := range list.Members {
		if !m.IsLearner && m.Name != "" {
			voters[m.Name] = m
		}
	}
	if len(voters) != n || len(list.Members) != n {
		return nil, fmt.Errorf("want %d voting members, have %+v", n, list.Members)
	}
	return voters, nil
}
