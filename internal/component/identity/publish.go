package identity

import (
	"maps"
	"math"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/backup"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// publish puts the documents into the ConfigMap and the bucket, and says what has yet to get them.
func (p *planner) publish() condition.Blocker {
	c, public := p.Cluster, p.ring.keysOf(p.wanted.Issuer)
	if len(public) == 0 {
		return condition.Advisoryf(condition.Starting, "the signing key is being stored")
	}
	docs := documentsOf(p.wanted.Issuer, public)
	configMap := &corev1.ConfigMap{ObjectMeta: c.Meta(roleDocuments, roleDocuments), Data: docs.configMapData()}
	p.result.Objects = append(p.result.Objects, configMap)
	p.status.ConfigMapName = configMap.Name

	var pending condition.Blocker
	if p.wanted.bucket != nil {
		pending = p.upload(*p.wanted.bucket, docs)
	} else {
		p.uploaded = ""
	}
	if !maps.Equal(p.Host.Find(observed.RefOf(configMap)).ConfigMapData(), configMap.Data) {
		return condition.Advisoryf(condition.Starting, "ConfigMap %s is being written", configMap.Name)
	}
	return pending
}

// upload runs one Job for each version of the documents. Its pod tries again until it succeeds.
func (p *planner) upload(bucket v1alpha1.Bucket, docs documents) condition.Blocker {
	c, goal := p.Cluster, cluster.Hash(docs.configuration, docs.keySet, bucket.URL)
	if p.uploaded == goal {
		return condition.Blocker{}
	}
	if missing := p.Host.SecretsBlocker(backup.BucketSecrets(bucket, root)...); missing.Exists() {
		return condition.Advisoryf(condition.WaitingForSecret, "%s", missing.Message)
	}
	role := roleDocuments + "-upload-" + cluster.Hash(goal, bucket.SecretName, c.HelperImage, tree.JSON(c.Platform.Images))
	job := &batchv1.Job{ObjectMeta: c.Meta(roleDocuments, role)}
	live := p.Host.Find(observed.RefOf(job))
	switch {
	case observed.JobCondition(observed.As[batchv1.Job](live), batchv1.JobComplete) != nil:
		p.uploaded = goal
		return condition.Blocker{}
	case live.Exists():
		p.result.Unchanged = append(p.result.Unchanged, job) // A Job is immutable.
	case !p.hasEarlierJob():
		pod, placement := backup.UploadPod(c, job.ObjectMeta, bucket, docs.files())
		job.Spec = batchv1.JobSpec{BackoffLimit: new(int32(math.MaxInt32)), Template: *pod}
		p.result.Workloads = append(p.result.Workloads, component.Workload{
			Object: job, Title: "the upload of the discovery documents", Overrides: []cluster.Overrides{placement}, Optional: true, Awake: true,
		})
	}
	// A pod that fails changes nothing that Crossplane watches.
	p.requeueAt(p.Now.Add(time.Minute))
	if live.Exists() && p.Now.Sub(live.CreationTimestamp.Time) >= patience {
		if cause := backup.LastFailure(p.Input, job); cause != "" {
			return condition.Advisoryf(condition.UploadFailed, "Job %s cannot upload the discovery documents, and keeps trying: %.600s", job.Name, cause)
		}
	}
	return condition.Advisoryf(condition.Starting, "Job %s is uploading the discovery documents; if this lasts, see its pod", job.Name)
}

// patience is how long an upload may take before its pods are read, which makes Crossplane cache every pod.
const patience = 30 * time.Second

// hasEarlierJob reports whether a Job could still replace the documents with older ones.
func (p *planner) hasEarlierJob() bool {
	for _, job := range p.Host.AllComposed("Job") {
		if job.Labels[cluster.LabelComponent] == roleDocuments {
			return true
		}
	}
	return false
}
