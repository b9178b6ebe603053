package podspec

import (
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

func TestEachNamespaceHasAValidSELinuxLevelOfItsOwn(t *testing.T) {
	owners := map[string]string{}
	for i := range 1000 {
		host := observed.Read(&fnv1.RunFunctionRequest{})
		host.Composite.Namespace = fmt.Sprintf("team-%d", i)
		level := SharedSELinux(host).Level

		var a, b, c int
		if _, err := fmt.Sscanf(level, "s0:c%d,c%d,c%d", &a, &b, &c); err != nil || a >= b || b >= c || c > 1023 {
			t.Fatalf("%s has the level %s", host.Composite.Namespace, level)
		}
		if owner, taken := owners[level]; taken {
			t.Fatalf("%s and %s both have the level %s", owner, host.Composite.Namespace, level)
		}
		owners[level] = host.Composite.Namespace
	}
}
