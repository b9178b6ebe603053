package pki

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Rotator moves a rotation of the keys on by at most half a stage in each call. It comes after
// every component that has Secrets or pods, since it waits for those to catch up.
var Rotator = component.Component{
	Name:      "rotation",
	DependsOn: []string{"keys", "datastore", "restore", component.AllEarlier},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules: spec.Rules{
		Unenforceable: map[string]string{"pki.generation": "each tenant rotates its own keys", "encryption.generation": "each tenant rotates its own key"},
		Immutable:     []string{"encryption"},
		Features:      []spec.Feature{{Path: "encryption", ByControlPlane: true, ByHelper: true}},
	},
	Resolve: resolveGenerations,
	Build:   rotate,
}

func rotate(in component.Input) component.Result {
	var next section
	var secrets []component.Secret
	for _, result := range in.Earlier {
		if secrets = append(secrets, result.Secrets...); result.Keys != nil {
			next = state.Read[section](result.State)
		}
	}

	now := next.rotation()
	result := component.Result{Status: status(in, now, secrets), RequeueAt: in.Cluster.Access.WantedChanges}
	after := now
	switch wanted := in.Cluster.Access.Wanted; {
	case now.Stage != "":
		awaited, onlyMachines := awaitStage(in, now, secrets)
		result.Status.Rotation = &v1alpha1.RotationStatus{Stage: now.Stage, WaitingFor: cmp.Or(awaited, "the next step to be recorded")}
		// Machines may take days to join again, and the cluster works normally meanwhile, so it stays
		// ready.
		if !onlyMachines {
			result.Blockers = append(result.Blockers, condition.Newf(condition.Updating, "a rotation of keys is at the stage %s, and waits for %s", now.Stage, result.Status.Rotation.WaitingFor))
		}
		if awaited == "" {
			after = now.advance()
		}
	case wanted != now.From.Generations:
		result.Status.Rotation = &v1alpha1.RotationStatus{Stage: v1alpha1.RotationTrusting, WaitingFor: "the new keys to be stored"}
		if !wanted.Encrypted && wanted.PKI == now.From.PKI {
			result.Status.Rotation.Stage = v1alpha1.RotationSwitching
		}
		result.Blockers = append(result.Blockers, in.Keys.NextBlocker, condition.New(condition.Updating, "a rotation of keys is about to begin"))
		after = begin(in, now)
	}
	next.Rotation, result.RequeueNow = after.String(), after.String() != now.String()

	// Recording the fingerprint lets pods start. Crossplane may apply the record before it replaces a
	// Secret that was derived from other keys, so the fingerprint is not recorded while such a Secret
	// exists.
	if !in.Record.HasKeys() && slices.ContainsFunc(secrets, isFromOtherKeys) {
		next.CAFingerprint, next.Digest = "", ""
	}
	if result.State = state.Of(next); next.CAFingerprint != "" {
		result.Standing = condition.Set{v1alpha1.ConditionKeysCreated: {}}
	}
	return result
}

func isFromOtherKeys(secret component.Secret) bool {
	differs := func(entry string) bool { return !bytes.Equal(secret.Stored.SecretData()[entry], secret.Data[entry]) }
	return secret.Data != nil && secret.Stored.Exists() && (differs("ca.crt") || differs(rotationKey))
}

// begin starts a rotation towards the wanted generations, once any new keys are stored.
func begin(in component.Input, r rotation) rotation {
	to := r.From
	to.Generations = in.Cluster.Access.Wanted
	switch {
	case !in.Record.HasKeys() || in.Keys.Blocker.Exists() || in.Keys.Current == nil:
		return r
	case to.PKI == r.From.PKI:
	case in.Keys.Next == nil:
		return r
	default:
		to.Serial, to.Digest, r.From.Digest = to.Serial+1, in.Keys.Next.Digest(), in.Keys.Current.Digest()
		r.Retired = slices.Concat(r.Retired, in.Keys.Current.ClientFingerprints())
	}
	return r.begin(to)
}

// awaitStage says what the current half of a stage is waiting for, or returns "". onlyMachines is set
// if all that remains is for machines to join again.
func awaitStage(in component.Input, r rotation, secrets []component.Secret) (awaited string, onlyMachines bool) {
	if in.Keys.Blocker.Exists() {
		return "the keys: " + in.Keys.Blocker.Message, false
	}
	for _, secret := range secrets {
		if secret.Stored.Annotations[component.AnnotationRotationStep] != strconv.Itoa(int(r.Step)) {
			return "Secret " + secret.Name + " to be updated", false
		}
	}
	if in.Cluster.Hibernate {
		return "the end of hibernation; " + in.Cluster.HowToWake(), false
	}
	if !r.Restarting {
		return "", false
	}

	for _, w := range in.Workloads() {
		if w.RotationStep != r.Step {
			continue
		}
		live := in.Host.Find(observed.RefOf(w.Object)).Workload()
		switch restarted := rollout.HasRestartedFor(live, r.Step); {
		case !w.OfPlatform && (!restarted || !live.Settled()):
			return "every pod of " + w.Title + " to restart and be ready", false
		// A workload that is blocked takes the step's template as soon as it is free to.
		case w.OfPlatform && live.Exists() && !w.Blocker.Exists() && (!restarted || live.Rolling()):
			return "every pod of " + w.Title + " to restart", false
		}
	}
	conditions := component.ConditionsOf(in.Earlier)
	for _, conditionType := range []string{v1alpha1.ConditionDatastoreReady, v1alpha1.ConditionControlPlaneReady} {
		if blocker := conditions[conditionType]; blocker.BlocksReady() {
			return "the cluster to be healthy: " + blocker.Message, false
		}
	}
	if r.Stage == v1alpha1.RotationMigrating {
		return awaitMigration(reports.OfControlPlane(in.Host), r.Step)
	}
	return "", false
}

// awaitMigration says what the migration is waiting for. Every replica runs the whole migration, so
// the report of the one that has progressed furthest counts.
func awaitMigration(pods []reports.PodReport, step int32) (awaited string, onlyMachines bool) {
	awaited = "the control plane to check the guest's Secrets and nodes"
	for _, pod := range pods {
		switch report := pod.Migration; {
		case report == nil || report.Step != step:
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

// helperConfig returns the part of the control plane's helper config that a rotation needs.
func helperConfig(r rotation, current *keys.Keys) protocol.Guest {
	if r.Stage == "" {
		return protocol.Guest{RetiredCAs: r.Retired}
	}
	if r.Stage != v1alpha1.RotationMigrating || current == nil {
		return protocol.Guest{}
	}
	migration := &protocol.Migration{Step: r.Step, RewriteSecrets: r.From.Encrypted || r.To.Encrypted}
	if r.replacesCAs() {
		migration.NodeCA = string(current.Server.PEM)
	}
	return protocol.Guest{Migration: migration}
}

func status(in component.Input, r rotation, secrets []component.Secret) v1alpha1.Status {
	var status v1alpha1.Status
	if r.Step > 0 {
		status.PKI = &v1alpha1.PKIStatus{Generation: r.From.PKI, SecretName: cmp.Or(in.Cluster.UserKeys, in.Cluster.ObjectName(r.serving().role()))}
	}
	if r.From.Encrypted && r.goal().Encrypted {
		status.Encryption = &v1alpha1.EncryptionStatus{Generation: r.From.Encryption}
	}

	var expiry time.Time
	for _, secret := range secrets {
		expiry = component.Earliest(expiry, secret.Expiry)
	}
	if !expiry.IsZero() {
		status.CertificatesExpireAt = expiry.UTC().Format(time.RFC3339)
	} else if in.Keys.Current == nil {
		status.CertificatesExpireAt = in.Host.Composite.Status.CertificatesExpireAt
	}
	return status
}
