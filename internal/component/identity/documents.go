package identity

import (
	"github.com/go-jose/go-jose/v4"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// documents are the two public files from which a verifier learns an issuer's keys, as JSON.
type documents struct{ configuration, keySet string }

// configuration has the fields of OpenID Connect Discovery that Kubernetes's own document has.
type configuration struct {
	Issuer        string                    `json:"issuer"`
	KeySetURL     string                    `json:"jwks_uri"`
	ResponseTypes []string                  `json:"response_types_supported"`
	SubjectTypes  []string                  `json:"subject_types_supported"`
	Algorithms    []jose.SignatureAlgorithm `json:"id_token_signing_alg_values_supported"`
}

func documentsOf(issuer string, public []keys.PublicKey) documents {
	var set jose.JSONWebKeySet
	for _, key := range public {
		set.Keys = append(set.Keys, jose.JSONWebKey{Key: key.RSA(), KeyID: key.ID(), Algorithm: string(jose.RS256), Use: "sig"})
	}
	return documents{
		keySet: tree.JSON(set),
		configuration: tree.JSON(configuration{
			Issuer:        issuer,
			KeySetURL:     issuer + "/" + cluster.KeySetPath,
			ResponseTypes: []string{"id_token"},
			SubjectTypes:  []string{"public"},
			Algorithms:    []jose.SignatureAlgorithm{jose.RS256},
		}),
	}
}

func (d documents) configMapData() map[string]string {
	return map[string]string{"openid-configuration": d.configuration, "jwks": d.keySet}
}

// files has the key set first, since the other document names it.
func (d documents) files() []protocol.Document {
	return []protocol.Document{{Path: cluster.KeySetPath, JSON: d.keySet}, {Path: ".well-known/openid-configuration", JSON: d.configuration}}
}
