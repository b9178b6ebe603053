package ownership

import (
	"os"
	"path/filepath"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/jsonfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A Claimant is the cluster that wants to use a datastore.
type Claimant struct {
	protocol.Ownership
	Mark Mark `json:"mark"`

	// HasRun is set if the cluster's API server has been ready before.
	HasRun bool `json:"hasRun"`
}

const claimantFile = "claimant.json"

// Identify writes the pod's Claimant to the shared folder. Only the init container has
// the keys and the record, and only kine's container has the files that a data source names.
func Identify(config protocol.Ownership, keysDir, stateDir, sharedDir string) error {
	read := func(dir, name string) []byte {
		content, _ := os.ReadFile(filepath.Join(dir, name)) // each of these files is optional
		return content
	}
	claimant := Claimant{
		Ownership: config,
		HasRun:    len(read(stateDir, protocol.RecordStartedVersion)) > 0,
		Mark: Mark{
			Namespace: config.Namespace, Name: config.Name,
			UID: string(read(stateDir, protocol.RecordOwnerUID)), Host: string(read(stateDir, protocol.RecordOwnerHost)),
		},
	}
	// During a rotation there is an other-ca.crt. Only the first certificate of a
	// file counts, since unrelated clusters may share the rest of a chain.
	for _, name := range []string{"ca.crt", "other-ca.crt", "client-ca.crt"} {
		if cas := fingerprints(read(keysDir, name)); len(cas) > 0 {
			claimant.Mark.CAs = append(claimant.Mark.CAs, cas[0])
		}
	}
	return jsonfile.Write(filepath.Join(sharedDir, claimantFile), 0o644, claimant)
}

// ReadClaimant returns what Identify wrote.
func ReadClaimant(sharedDir string) (Claimant, error) {
	return jsonfile.Read[Claimant](filepath.Join(sharedDir, claimantFile))
}
