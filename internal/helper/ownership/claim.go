package ownership

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// A Claim takes an empty datastore for a cluster that is being restored into it.
type Claim struct {
	// Namespace and Name are the ManagedCluster's, and CA is the backup's.
	Namespace, Name string
	CA              []byte

	// Revision is where the datastore's revisions are to go on from, if they can be raised.
	Revision int64

	Open func(context.Context) (Store, error)

	// IsEmpty looks through etcd's API, which also shows what another program than an API server has
	// stored. On kine, it is what creates the table or the bucket.
	IsEmpty func(context.Context) (bool, error)
}

// A Refusal says why a datastore cannot be restored into.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Make marks the datastore, and leaves it empty. The only data that it ever removes is that of
// an earlier attempt, on which no control plane has started.
func (c Claim) Make(ctx context.Context) error {
	store, err := c.Open(ctx)
	if err != nil {
		return err
	}
	defer store.Close()
	contents, err := store.Inspect(ctx)
	if err != nil {
		return err
	}

	// The mark has no UID, so only a cluster with the backup's keys will start on the data.
	mark := Mark{Namespace: c.Namespace, Name: c.Name, CAs: fingerprints(c.CA), Restoring: true}
	mark.CAs = mark.CAs[:min(len(mark.CAs), 1)]
	var found Mark
	_ = json.Unmarshal([]byte(contents.Mark), &found) // a damaged mark matches no cluster
	isRetry := found.Restoring && found.Namespace == c.Namespace && found.Name == c.Name
	switch {
	case contents.OtherPrefix != "":
		return refuse("the etcd prefix overlaps %s, which holds another cluster's data", quote.Text(contents.OtherPrefix))
	case contents.Mark != "" && !isRetry:
		found.Host = "" // The Job does not know its own.
		return refuse("the datastore holds the data of %s", quote.Text(found.describeTo(Mark{})))
	case contents.HasData && !isRetry:
		return refuse("the datastore holds a cluster's data")
	}
	if !isRetry {
		if empty, err := c.IsEmpty(ctx); err != nil {
			return err
		} else if !empty {
			return refuse("the datastore is not empty")
		}
	}

	text, err := json.Marshal(mark)
	if err == nil && string(text) != contents.Mark {
		err = store.SetMark(ctx, string(text))
	}
	if err != nil {
		return err
	}
	return store.Clear(ctx, c.Revision)
}

func refuse(format string, args ...any) Refusal {
	return Refusal(fmt.Sprintf(format, args...) + ", and a restore overwrites nothing; name an empty one in spec.datastore")
}
