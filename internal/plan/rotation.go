package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationStep on a Secret is the step of the rotation that it was made for.
const annotationStep = cluster.Prefix + "rotation-step"

// rotatingTTL follows a call that moves a rotation on: only the next acts on that.
const rotatingTTL = time.Second

// rotate returns the rotation for the next call, which is at most half a stage on, and
// the status. It must come after all else has been emitted.
func (e *emitter) rotate(spec resolvedSpec, built components.Built) (record.Rotation, v1alpha1.AccessStatus) {
	const about = v1alpha1.ConditionControlPlaneReady
	rotation, wanted := e.held.record.Rotation, e.cluster.Access.Wanted
	status := accessStatus(e.cluster, rotation)
	if rotation.Stage == "" {
		if wanted == rotation.From.Generations {
			return rotation, status
		}
		status.Rotation = &v1alpha1.RotationStatus{Stage: v1alpha1.RotationTrusting, WaitingFor: "the new keys to be stored"}
		if !wanted.Encrypted && wanted.PKI == rotation.From.PKI {
			status.Rotation.Stage = v1alpha1.RotationSwitching
		}
		e.report.await(about, e.held.nextWait, condition.For(condition.Updating, "a rotation of keys is about to begin"))
		return e.begin(spec), status
	}

	awaited, onlyMachines := e.awaitStage(built)
	status.Rotation = &v1alpha1.RotationStatus{Stage: rotation.Stage, WaitingFor: cmp.Or(awaited, "the next step to be recorded")}
	// Machines may take days, in which the cluster works as ever.
	if !onlyMachines {
		e.report.await(about, condition.Forf(condition.Updating, "a rotation of keys is at the stage %s, and waits for %s", rotation.Stage, status.Rotation.WaitingFor))
	}
	if awaited == "" {
		rotation = rotation.Advance()
	}
	return rotation, status
}

func (e *emitter) begin(spec resolvedSpec) record.Rotation {
	rotation, held := e.held.record.Rotation, e.held
	to := rotation.From
	to.Generations = e.cluster.Access.Wanted
	switch {
	case spec.recorded.CAFingerprint == "" || held.wait.Exists():
		return rotation
	case to.PKI == rotation.From.PKI:
	case held.next == nil:
		return rotation
	default:
		to.Serial, to.Digest, rotation.From.Digest = to.Serial+1, held.next.Digest(), held.current.Digest()
		rotation.Retired = slices.Concat(rotation.Retired, held.current.ClientFingerprints())
	}
	return rotation.Begin(to)
}

// awaitStage says what the present half of a stage waits for, if anything.
func (e *emitter) awaitStage(built components.Built) (awaited string, onlyMachines bool) {
	rotation := e.held.record.Rotation
	switch {
	case e.held.wait.Exists():
		return "the keys: " + e.held.wait.Message, false
	case e.behindSecret != "":
		return "Secret " + e.behindSecret + " to be updated", false
	case e.cluster.Hibernate:
		return "the cluster to wake; set spec.hibernate to false", false
	case !rotation.Restarting:
		return "", false
	}
	for _, component := range built.Components {
		for _, w := range component.Workloads {
			if rollout.RotationMark(w, rotation.Pods) != rotation.Step {
				continue
			}
			if live := observed.WorkloadOf(e.host.Find(workload.RefOf(w.Object))); !rollout.HasRotationMark(live, rotation.Step) || !live.Settled() {
				return "every pod of " + w.Title + " to restart and be ready", false
			}
		}
	}
	for _, about := range []string{v1alpha1.ConditionDatastoreReady, v1alpha1.ConditionControlPlaneReady} {
		if lacking := e.report.lacking(about); lacking.BlocksReady() {
			return "the cluster to be healthy: " + lacking.Message, false
		}
	}
	if rotation.Stage == v1alpha1.RotationMigrating {
		return e.awaitMigration()
	}
	return "", false
}

// awaitMigration goes by the replica that has got furthest, since each does all of it.
func (e *emitter) awaitMigration() (awaited string, onlyMachines bool) {
	awaited = "the control plane to check the guest's Secrets and nodes, which it starts within two minutes"
	for _, pod := range e.guest.Reports {
		switch report := pod.Migration; {
		case report == nil || report.Step != e.held.record.Rotation.Step:
		case report.Error != "" && !onlyMachines:
			awaited = fmt.Sprintf("the guest, which fails: %.1000s", report.Error)
		case report.Error != "":
		case report.NodesLeft == 0:
			return "", false
		default:
			names := strings.Join(report.Nodes, ", ")
			if more := report.NodesLeft - len(report.Nodes); more > 0 {
				names += fmt.Sprintf(" and %d more", more)
			}
			awaited, onlyMachines = fmt.Sprintf("these nodes to join again with the present token, or to be deleted: %.1000s", names), true
		}
	}
	return awaited, onlyMachines
}

// instructRotation adds what the control plane's helper is to do for a rotation.
func instructRotation(orders *protocol.Guest, held heldKeys) {
	rotation := held.record.Rotation
	switch {
	case rotation.Stage == "":
		orders.RetiredCAs = rotation.Retired
	case rotation.Stage == v1alpha1.RotationMigrating && held.current != nil:
		orders.Migration = &protocol.Migration{Step: rotation.Step, RewriteSecrets: rotation.From.Encrypted || rotation.To.Encrypted}
		if rotation.ReplacesCAs() {
			orders.Migration.NodeCA = string(held.current.Server.PEM)
		}
	}
}

func accessStatus(c *cluster.Cluster, rotation record.Rotation) v1alpha1.AccessStatus {
	var status v1alpha1.AccessStatus
	if rotation.Step > 0 {
		status.PKI = &v1alpha1.PKIStatus{Generation: rotation.From.PKI, SecretName: cmp.Or(c.UserKeys, c.ObjectName(rotation.Serving().Role()))}
	}
	if rotation.From.Encrypted && rotation.Goal().Encrypted {
		status.Encryption = &v1alpha1.EncryptionStatus{Generation: rotation.From.Encryption}
	}
	return status
}
