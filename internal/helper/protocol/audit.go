package protocol

// AuditLog is where the API server writes the events that `helper audit` prints.
const (
	AuditDir = "/var/log/managed-cluster"
	AuditLog = AuditDir + "/audit.log"
)
