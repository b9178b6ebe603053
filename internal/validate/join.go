package validate

import "github.com/function-managed-cluster/function-managed-cluster/internal/cluster"

// countJoinRevocations counts the edits that revoke join tokens. The count is part of
// each token, so that undoing such an edit does not bring the revoked ones back.
func (k *Check) countJoinRevocations(c *cluster.Cluster) {
	lifetime := "none"
	if c.Join != nil {
		lifetime = c.Join.TokenLifetime.String()
	}
	if last := k.Recorded.JoinTokenLifetime; last != "" && last != lifetime {
		k.Choices.JoinRevocations++
	}
	k.Choices.JoinTokenLifetime = lifetime
	if c.Join != nil {
		c.Join.Revocations = k.Choices.JoinRevocations
	}
}
