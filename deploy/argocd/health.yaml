# Tells Argo CD how healthy a ManagedCluster is. This is a patch of its settings; see docs/tenants/gitops.md.
#   kubectl --namespace argocd patch configmap argocd-cm --type merge --patch-file deploy/argocd/health.yaml
data:
  resource.customizations.health.managedcluster.fn.crossplane.io_ManagedCluster: |
    local status, generation = obj.status or {}, obj.metadata.generation
    local conditions, cause = {}, nil
    for _, c in ipairs(status.conditions or {}) do
      conditions[c.type] = c
      local ours = c.type ~= "Ready" and c.type ~= "Synced" and c.type ~= "Responsive"
      if ours and c.status == "False" then cause = cause or c.message end
    end
    local synced, ready, accepted = conditions.Synced or {}, conditions.Ready or {}, conditions.SpecAccepted or {}
    local paused = synced.reason == "ReconcilePaused"

    if obj.metadata.deletionTimestamp then
      return {status = "Progressing", message = "The cluster is being deleted."}
    end
    -- After a Fatal result the status stays as it was, so only Synced is about this generation.
    if synced.observedGeneration == generation and synced.status == "False" and not paused then
      return {status = "Degraded", message = synced.message}
    end
    if synced.observedGeneration ~= generation or status.observedGeneration ~= generation then
      return {status = "Progressing", message = paused and synced.message or "Waiting for Crossplane to compose this spec."}
    end

    -- Crossplane writes the conditions a moment after status.activity, so the two must agree.
    if status.activity == "SpecRefused" and accepted.status == "False" and accepted.reason ~= "Trying" then
      return {status = "Degraded", message = accepted.message}
    end
    if paused then
      return {status = "Suspended", message = synced.message}
    end
    if status.activity == "Hibernated" then
      return {status = "Suspended", message = "The cluster is hibernated."}
    end
    if status.activity == "Running" and ready.status == "True" then
      return {status = "Healthy"}
    end
    if status.activity == "Degraded" then
      return {status = "Degraded", message = cause or ready.message}
    end
    return {status = "Progressing", message = accepted.status == "False" and accepted.message or cause or ready.message}
