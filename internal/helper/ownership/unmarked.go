package ownership

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/pem"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// keyLeader is the Lease that a running controller manager renews every few seconds.
const keyLeader = "leases/kube-system/kube-controller-manager"

// The objects are stored as protobuf, in which strings appear as they are. Searching
// for those keeps Kubernetes's API types, which are large, out of the helper.
var (
	certificatePattern = regexp.MustCompile(`(?s)-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----`)
	leaderPattern      = regexp.MustCompile(`(([a-z][-a-z0-9]*)-control-plane-[a-z0-9]+)-\d+_`)
)

// addressEntry precedes the value of a ConfigMap's key apiServerHost.
const addressEntry = "\x0a\x0dapiServerHost\x12"

// traces are what the guest's own objects reveal about a cluster that wrote no mark, because it
// predates marks or another tool runs it. Any field may be empty.
type traces struct {
	cas []string

	// statefulSet is the StatefulSet of the last leader's pod, and name is the start of its
	// cluster's name.
	statefulSet, name string

	address string
}

func readTraces(ctx context.Context, store Store) (traces, error) {
	var objects [4][]byte
	for i, key := range []string{
		"configmaps/kube-system/kube-root-ca.crt", "configmaps/kube-system/extension-apiserver-authentication",
		"configmaps/kube-system/control-plane-endpoint", keyLeader,
	} {
		var err error
		if objects[i], err = store.Object(ctx, key); err != nil {
			return traces{}, err
		}
	}
	found := traces{cas: slices.Concat(fingerprints(objects[0]), fingerprints(objects[1]))}
	if _, value, ok := bytes.Cut(objects[2], []byte(addressEntry)); ok {
		found.address, _ = protowire.ConsumeString(value)
	}
	if match := leaderPattern.FindSubmatch(objects[3]); match != nil {
		found.statefulSet, found.name = string(match[1]), string(match[2])
	}
	return found, nil
}

// fit reports whether the claimant may have left the traces.
func (t traces) fit(c Claimant) bool {
	inOtherNamespace := strings.HasPrefix(t.address, c.Service+".") && strings.HasSuffix(t.address, ".svc") && t.address != c.Service+"."+c.Namespace+".svc"
	switch {
	case inOtherNamespace, t.statefulSet != "" && t.statefulSet != c.StatefulSet:
		return false
	case len(t.cas) == 0:
		return c.HasRun // a tenant's own encryption may cover ConfigMaps
	}
	return overlap(t.cas, c.Mark.CAs)
}

func (t traces) describe() string {
	description := "another cluster"
	if t.name != "" {
		description += ", named " + t.name
	}
	if t.address != "" {
		description += ", at " + t.address
	}
	if len(t.cas) > 0 {
		description += ", whose CA's fingerprint starts with " + t.cas[0][:16]
	}
	return description
}

// fingerprints returns the SHA-256 of each PEM certificate in a file or an object.
func fingerprints(content []byte) []string {
	var sums []string
	for _, text := range certificatePattern.FindAll(content, -1) {
		if block, _ := pem.Decode(text); block != nil {
			sum := sha256.Sum256(block.Bytes)
			sums = append(sums, hex.EncodeToString(sum[:]))
		}
	}
	return sums
}
