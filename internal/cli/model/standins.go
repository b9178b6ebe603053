package model

import (
	"cmp"
	"net/url"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// These stand for what only the real host can choose.
const (
	nodeHost         = "a-host-node.invalid"
	loadBalancerHost = "a-load-balancer.invalid"
	standInClass     = "default-class.invalid"
)

// annotationStandsFor names the Secret whose unknown manifests an object stands for.
const annotationStandsFor = cluster.Prefix + "stands-for"

// Unassigned describes an endpoint whose address the real host has yet to choose. It returns "" for any other.
func Unassigned(endpoint string) string {
	switch {
	case strings.Contains(endpoint, nodeHost):
		return "a host node's address"
	case strings.Contains(endpoint, loadBalancerHost):
		return "the load balancer's address"
	}
	return ""
}

// addStandIns makes up the objects that the last call needed and no file has, so that the answer is
// about the edit and not about what is missing. It reports whether it has made any.
func (h *Host) addStandIns() (added bool, _ error) {
	c := h.Plan.Cluster
	if c == nil {
		return false, nil // The call has failed before any component was built.
	}
	add := func(object manifest.Object) bool {
		o := newObject(manifest.EncodeObject(object))
		if node, isNode := object.(*corev1.Node); isNode {
			o.Object["status"] = manifest.Encode(&node.Status)
		}
		if o.GetName() == "" || h.Other(o) != nil {
			return false
		}
		h.others, added = append(h.others, o), true
		return true
	}

	secrets, err := h.standInSecrets()
	for name, data := range secrets {
		if add(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: data}) {
			h.assume("Secret %s exists, is usable and does not change. Give it with -e to have it checked.", name)
		}
	}
	if c.Backup != nil {
		add(&corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: c.Backup.ClaimName}})
	}
	for key, selector := range h.asked.GetResources() {
		switch {
		case selector.GetKind() == "StorageClass":
			if add(&storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: selector.GetMatchName()}, AllowVolumeExpansion: new(true)}) {
				h.assume("The claims' StorageClass allows expansion. Give it with -e to have it checked.")
			}
		case selector.GetKind() == "Node" && selector.GetMatchLabels() != nil && !h.hasRealNodes():
			add(&corev1.Node{
				ObjectMeta: metav1.ObjectMeta{Name: cluster.Hash(key) + "." + nodeHost, Labels: selector.GetMatchLabels().GetLabels()},
				Status: corev1.NodeStatus{
					Addresses:  []corev1.NodeAddress{{Type: corev1.NodeExternalDNS, Address: nodeHost}},
					Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
				},
			})
		}
	}
	return added, err
}

func (h *Host) hasRealNodes() bool {
	for _, o := range h.others {
		if o.GetKind() == "Node" && !strings.HasSuffix(o.GetName(), nodeHost) {
			return true
		}
	}
	return false
}

// standInSecrets returns usable data for each of the user's Secrets that the last call wanted, by name.
func (h *Host) standInSecrets() (map[string]map[string][]byte, error) {
	c, secrets := h.Plan.Cluster, map[string]map[string][]byte{}
	for _, use := range h.Plan.Host.SecretsWanted() {
		if secrets[use.Name] == nil {
			secrets[use.Name] = map[string][]byte{}
		}
		for _, key := range use.Keys {
			secrets[use.Name][key] = []byte(h.standInValue(use.Name + "/" + key))
		}
	}
	for _, source := range h.Plan.Spec.ManifestsFrom {
		meta := metav1.ObjectMeta{Name: source.SecretName, Annotations: map[string]string{annotationStandsFor: source.SecretName}}
		secrets[source.SecretName] = map[string][]byte{"objects.yaml": []byte(tree.JSON(manifest.EncodeObject(&corev1.ConfigMap{ObjectMeta: meta})))}
	}
	if secrets[c.UserKeys] == nil {
		return secrets, nil
	}
	// A running cluster accepts only a copy of the keys that it has.
	var err error
	if secrets[c.UserKeys] = h.secretData(cluster.RolePodKeys); secrets[c.UserKeys] == nil {
		secrets[c.UserKeys], err = keys.Generate(h.Plan.Entropy, h.Plan.Now, c.Distribution.SeparateClientCA)
	}
	return secrets, err
}

// standInValue returns a value that differs for each key. It is a data source for the database that
// the cluster uses, because no other value is ever parsed.
func (h *Host) standInValue(key string) string {
	source := "postgres://database.invalid/"
	if inUse := datastore.Connect(h.Plan).DataSource; inUse != nil {
		for _, o := range h.Resources {
			if o.GetKind() == "Secret" && o.GetName() == inUse.Name {
				source = cmp.Or(string(as[corev1.Secret](o.Object).Data[inUse.Key]), source)
			}
		}
	}
	if !strings.Contains(source, "?") {
		source += "?"
	}
	return source + "&standsFor=" + url.QueryEscape(key)
}

// defaultClass returns the StorageClass that a claim gets if it names none.
func (h *Host) defaultClass() string {
	for _, o := range h.others {
		if o.GetKind() == "StorageClass" && o.GetAnnotations()["storageclass.kubernetes.io/is-default-class"] == "true" {
			return o.GetName()
		}
	}
	return standInClass
}
