package model

import (
	"encoding/json"
	"fmt"
	"testing/fstest"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/stacks"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// KindProviderObject is the kind with which provider-kubernetes keeps one object in the guest.
const KindProviderObject = "Object"

func provided(wrapper *files.Object) *unstructured.Unstructured {
	fields, _ := tree.Get(wrapper.Object, "spec.forProvider.manifest").(tree.Map)
	return &unstructured.Unstructured{Object: fields}
}

// Guest returns the objects that the cluster has in its guest, by either delivery.
func (h *Host) Guest() (map[string]stacks.Listed, error) {
	bundle, err := h.bundle()
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	for _, o := range h.Resources {
		if o.GetKind() == KindProviderObject {
			objects = append(objects, provided(o))
		}
	}
	all, err := stacks.List(bundle, objects)
	for key, listed := range all {
		if secret := listed.Object.GetAnnotations()[annotationStandsFor]; secret != "" {
			listed.Title = "the objects of Secret " + secret
			all[key] = listed
		}
	}
	return all, err
}

func (h *Host) bundle() (*configfile.Bundle, error) {
	data, folder := h.secretData(cluster.RoleBundle), fstest.MapFS{}
	for name, content := range data {
		folder[name] = &fstest.MapFile{Data: content}
	}
	bundle := &configfile.Bundle{Files: folder}
	if config := data[protocol.GuestFile]; config != nil {
		if err := json.Unmarshal(config, &bundle.Guest); err != nil {
			return nil, fmt.Errorf("the bundle's %s cannot be read: %w", protocol.GuestFile, err)
		}
	}
	return bundle, nil
}
