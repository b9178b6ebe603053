// Package bucket keeps snapshots in S3, Google Cloud Storage or Azure Blob Storage. Only
// cmd/snapshot may import it, as the clouds' libraries are large.
package bucket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/aws/smithy-go"
	"gocloud.dev/blob"
	_ "gocloud.dev/blob/azureblob" // azblob://
	_ "gocloud.dev/blob/gcsblob"   // gs://
	_ "gocloud.dev/blob/s3blob"    // s3://
	"gocloud.dev/gcerrors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// An upload holds a few parts in memory, whatever its size. S3 allows 10,000 parts, which limits a
// snapshot to 78 GiB.
const (
	partSize    = 8 << 20
	partsAtOnce = 2
)

// A Bucket is a snapshot.Store.
type Bucket struct{ blobs *blob.Bucket }

// Open returns the folder of a bucket that a URL names. secretDir has the bucket's Secret. If it
// does not exist, each cloud's library looks for the pod's own identity.
func Open(ctx context.Context, address, secretDir, workDir string) (*Bucket, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if err := exportCredentials(u, secretDir, workDir); err != nil {
		return nil, err
	}
	if query := u.Query(); u.Scheme == "s3" && !query.Has("region") {
		query.Set("region", "us-east-1") // requests are signed for a region, and this is the usual one of other S3 servers
		u.RawQuery = query.Encode()
	}
	prefix := strings.Trim(u.Path, "/")
	u.Path, u.RawPath = "", ""
	blobs, err := blob.OpenBucket(ctx, u.String())
	if err != nil {
		return nil, brief(err)
	}
	if prefix != "" {
		blobs = blob.PrefixedBucket(blobs, prefix+"/")
	}
	return &Bucket{blobs}, nil
}

func (b *Bucket) List(ctx context.Context, folder string) ([]string, error) {
	if folder != "" {
		folder += "/"
	}
	var names []string
	for list := b.blobs.List(&blob.ListOptions{Prefix: folder, Delimiter: "/"}); ; {
		object, err := list.Next(ctx)
		if errors.Is(err, io.EOF) {
			slices.Sort(names)
			return names, nil
		} else if err != nil {
			return nil, brief(err)
		}
		// A cloud's web console creates a folder as an object with the folder's own name.
		if name := strings.TrimPrefix(object.Key, folder); name != "" && name[0] != '.' {
			names = append(names, name)
		}
	}
}

func (b *Bucket) Open(ctx context.Context, path string) (io.ReadCloser, error) {
	reader, err := b.blobs.NewReader(ctx, path, nil)
	if gcerrors.Code(err) == gcerrors.NotFound {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, brief(err)
	}
	return reader, nil
}

// Write relies on an object appearing only when its upload is completed. Close
// completes it with whatever has been written, unless the context has ended.
func (b *Bucket) Write(ctx context.Context, path string, write func(io.Writer) error) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	upload, err := b.blobs.NewWriter(ctx, path, &blob.WriterOptions{ContentType: "application/octet-stream", BufferSize: partSize, MaxConcurrency: partsAtOnce})
	if err != nil {
		return brief(err)
	}
	if err = write(upload); err != nil {
		abandon()
	}
	return brief(cmp.Or(err, upload.Close()))
}

// WriteJSON stores a small document that is served from the bucket, and that no cache may keep for long.
func (b *Bucket) WriteJSON(ctx context.Context, path, document string) error {
	return brief(b.blobs.WriteAll(ctx, path, []byte(document), &blob.WriterOptions{ContentType: "application/json", CacheControl: "max-age=300"}))
}

func (b *Bucket) Remove(ctx context.Context, path string) error {
	if strings.HasSuffix(path, "/") {
		return nil // A folder goes with its last object.
	}
	return brief(b.blobs.Delete(ctx, path))
}

// brief reduces an error to the server's answer, without the request IDs and dumps that the
// libraries add.
func brief(err error) error {
	if err == nil {
		return nil
	}
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		err = fmt.Errorf("the server answers %s: %s", answer.ErrorCode(), answer.ErrorMessage())
	} else if answer, ok := errors.AsType[*azcore.ResponseError](err); ok {
		err = fmt.Errorf("the server answers %d %s", answer.StatusCode, answer.ErrorCode)
	} else if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	return errors.New(strings.TrimRight(quote.Text(err.Error()), ".: "))
}
