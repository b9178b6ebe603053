package agents

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Join publishes the token and the command with which machines outside the host join a cluster.
var Join = component.Component{
	Name:      "join",
	DependsOn: []string{"keys"},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Observe: func(_ *observed.Host, recorded, backup state.Record) state.Record {
		s := state.Read[joinSection](recorded)
		s.Revocations = max(s.Revocations, state.Read[joinSection](backup).Revocations)
		return state.Of(s)
	},
	Inherit: func(snapshot state.Record) state.Record { return state.Of(state.Read[joinSection](snapshot)) },
	Resolve: resolveJoin,
	Build:   buildJoin,
}

type joinSection struct {
	// TokenLifetime is "none" without spec.join. Every change to it revokes all tokens, and Revocations
	// counts those changes. Tokens are derived from the count, so undoing such an edit does not make
	// the revoked tokens valid again.
	TokenLifetime string `json:"joinTokenLifetime"`
	Revocations   int32  `json:"joinRevocations,string"`
}

var joinField = cluster.Spec.Child("join")

func resolveJoin(in component.Input) component.Resolved {
	c, v, s := *in.Cluster, in.NewValidator(), state.Read[joinSection](in.Record)
	lifetime := "none"
	if given := in.Spec.Join; given != nil && !given.Off() {
		distro.CheckRegistration(v, joinField, given.NodeRegistration)
		at := joinField.Child("tokenLifetime")
		c.Join = &cluster.Join{TokenLifetime: v.Duration(at, given.TokenLifetime, 24*time.Hour, 10*time.Minute), Node: given.NodeRegistration}
		if c.Join.TokenLifetime > 10*365*24*time.Hour {
			v.Invalid(at, given.TokenLifetime, "must be at most 87600h")
		}
		lifetime = c.Join.TokenLifetime.String()
	}
	if s.TokenLifetime != "" && s.TokenLifetime != lifetime {
		s.Revocations++
	}
	if s.TokenLifetime = lifetime; c.Join != nil {
		c.Join.Revocations = s.Revocations
	}
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

func buildJoin(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	if c.Join == nil {
		return component.Result{}
	}
	if why := c.Distribution.NoJoinByName; why != "" && c.Endpoint.ByName() {
		v.Forbid(joinField, "%s machines cannot join through endpoint type %s: %s; use type LoadBalancer or NodePort, agent pools, or the distribution kubernetes", c.Distribution.Name, c.Endpoint.Type, why)
	}
	secret := in.DeriveSecret(c.Meta(cluster.ComponentControlPlane, cluster.RoleJoin), func(signer keys.Signer, _ map[string][]byte) component.SecretContent {
		address := c.Endpoint.Advertised
		if !address.Known() {
			return component.SecretContent{}
		}
		tokens := signer.JoinTokens(in.Now, c.Join.TokenLifetime, c.Join.Revocations)
		encoded, command := in.Distribution().Join(signer.Keys, address, tokens.Published, distro.Machine{Version: c.Version, Node: c.Join.Node})
		return component.SecretContent{
			Data:         map[string][]byte{"token": []byte(encoded), "server": []byte(address.URL()), "command": []byte(command)},
			GuestObjects: distro.BootstrapSecrets(c, tokens.Accepted),
			RenewAt:      tokens.Renewal,
		}
	})
	return component.Result{Secrets: []component.Secret{secret}, Status: v1alpha1.Status{JoinSecretName: in.PublishedName(secret)}, Findings: v.Findings()}
}
