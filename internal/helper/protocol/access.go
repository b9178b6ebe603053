package protocol

// AuditLog is where the API server writes the events that `helper audit` prints.
const (
	AuditDir = "/var/log/managed-cluster"
	AuditLog = AuditDir + "/audit.log"
)

// A Migration is the guest's part in a rotation of keys.
type Migration struct {
	// Step tells one migration from the next.
	Step int32 `json:"step"`

	// RewriteSecrets has every Secret written again, and so with the present key.
	RewriteSecrets bool `json:"rewriteSecrets,omitempty"`

	// NodeCA, if set, is the certificate in PEM under which every node must have joined.
	NodeCA string `json:"nodeCA,omitempty"`
}

// A MigrationReport comes once the Secrets have been written, or cannot be.
type MigrationReport struct {
	Step  int32  `json:"step"`
	Error string `json:"error,omitempty"`

	// NodesLeft have yet to rejoin. Nodes names the first few.
	NodesLeft int      `json:"nodesLeft,omitempty"`
	Nodes     []string `json:"nodes,omitempty"`
}
