package bench

import (
	"context"
	"fmt"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// An encodedCall costs its client little, so that calls pile up in the server as
// they would under a Crossplane with cores of its own.
type encodedCall struct {
	request      []byte
	responseSize int
}

func (c encodedCall) send(ctx context.Context, server *rig.Server) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute) // Crossplane's limit for a reconcile.
	defer cancel()
	// A message with no fields carries any other as unknown bytes.
	var req, rsp emptypb.Empty
	req.ProtoReflect().SetUnknown(c.request)
	if err := server.Conn.Invoke(ctx, fnv1.FunctionRunnerService_RunFunction_FullMethodName, &req, &rsp); err != nil {
		return err
	}
	// Fresh signatures and the time to live differ by a few bytes. A refusal is far shorter.
	if got, slack := proto.Size(&rsp), c.responseSize/200; got < c.responseSize-slack || got > c.responseSize+slack {
		return fmt.Errorf("got a response of %d bytes, want about %d", got, c.responseSize)
	}
	return nil
}
