package preview

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/accepted"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// Accepted returns the spec and the Input that a running cluster last accepted, if its Secret with
// those is among the observed resources. A tenant has no other way to learn the Input.
func (s *State) Accepted() (settings accepted.Settings, found bool, _ error) {
	req, err := s.Request()
	if err != nil {
		return settings, false, err
	}
	stored, found := accepted.Read(observed.Read(req))
	return stored.Settings, found, nil
}
