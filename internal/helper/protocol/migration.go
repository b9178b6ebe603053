package protocol

// A Migration is the guest's part in a rotation of keys.
type Migration struct {
	// Step identifies the migration.
	Step int32 `json:"step"`

	// RewriteSecrets makes the helper write every Secret again, which encrypts it with the current
	// key.
	RewriteSecrets bool `json:"rewriteSecrets,omitempty"`

	// NodeCA, if set, is the PEM certificate of the CA under which every node must have joined.
	NodeCA string `json:"nodeCA,omitempty"`
}

// A MigrationReport is published once the Secrets have been rewritten, or rewriting has failed.
type MigrationReport struct {
	Step  int32  `json:"step"`
	Error string `json:"error,omitempty"`

	// NodesLeft counts the nodes that have yet to rejoin. Nodes names the first few.
	NodesLeft int      `json:"nodesLeft,omitempty"`
	Nodes     []string `json:"nodes,omitempty"`
}
