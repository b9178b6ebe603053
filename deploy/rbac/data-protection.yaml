# The admission policies that keep every cluster's keys and data through a mistake in a Composition
# or an uninstall, with or without spec.deletionProtection. They are installed separately, because a
# Crossplane package cannot contain an admission policy.

# Crossplane deletes each composed resource that a pipeline leaves out, and cannot tell whether the
# function dropped it or was never asked. So the function annotates a resource one reconcile before it
# drops it, and this policy lets Crossplane delete only annotated resources. A refusal ends the
# reconcile, and the cluster keeps running.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-protect-resources
spec:
  matchConstraints:
    objectSelector:
      matchExpressions:
      - {key: managedcluster.fn.crossplane.io/role, operator: Exists}
    resourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], scope: Namespaced, operations: [UPDATE, DELETE]}
  matchConditions:
  # Another step's resource may have a copy of the labels, but it has a key of its own.
  - name: composed-by-the-function
    expression: >-
      oldObject.metadata.?annotations[?'crossplane.io/composition-resource-name'].orValue('') ==
      oldObject.metadata.?labels[?'managedcluster.fn.crossplane.io/role'].orValue('') + '-' + request.kind.kind.lowerAscii()
  # Crossplane removes its label from a resource just before it deletes it. That update identifies Crossplane
  # whatever its service account is called, and refusing the update leaves the resource untouched.
  - name: removed-by-crossplane
    expression: >-
      request.operation == 'DELETE' ? request.userInfo.username.matches('^system:serviceaccount:[^:]+:crossplane$') :
      oldObject.metadata.?labels[?'crossplane.io/composite'].hasValue() && !object.metadata.?labels[?'crossplane.io/composite'].hasValue() &&
      object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false))
  validations:
  - expression: >-
      has(oldObject.metadata.deletionTimestamp) ||
      oldObject.metadata.annotations[?'managedcluster.fn.crossplane.io/released'].orValue('') == 'true'
    reason: Forbidden
    message: >-
      the Composition's result leaves out resources that function-managed-cluster has not released, so they are kept;
      use a Composition that has the function's step, and whose later steps pass its resources on
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-protect-resources
spec:
  policyName: function-managed-cluster-protect-resources
  validationActions: [Deny]
---
# Deleting the XRD or the CRD deletes every ManagedCluster, and cannot be called off. Crossplane itself
# deletes the CRD only after the last ManagedCluster has gone.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-protect-definition
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [apiextensions.k8s.io], apiVersions: ["*"], resources: [customresourcedefinitions], operations: [DELETE]}
    - {apiGroups: [apiextensions.crossplane.io], apiVersions: ["*"], resources: [compositeresourcedefinitions], operations: [DELETE]}
  matchConditions:
  # resourceNames would miss a request to delete a collection, which has no name.
  - name: defines-managed-clusters
    expression: oldObject.metadata.name == 'managedclusters.managedcluster.fn.crossplane.io'
  validations:
  - expression: >-
      oldObject.metadata.?annotations[?'managedcluster.fn.crossplane.io/delete-all-clusters'].orValue('') == 'true' ||
      has(oldObject.metadata.deletionTimestamp) ||
      (request.resource.resource == 'customresourcedefinitions' && request.userInfo.username.matches('^system:serviceaccount:[^:]+:crossplane$'))
    reason: Forbidden
    message: >-
      this would delete every ManagedCluster, with its keys and data. An upgrade or a repair needs no deletion:
      apply the Configuration again. To uninstall, see docs/platform/install.md#uninstall of function-managed-cluster
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-protect-definition
spec:
  policyName: function-managed-cluster-protect-definition
  validationActions: [Deny]
---
# Deleting the Configuration that owns the XRD, or Crossplane's CRD for XRDs, also deletes the XRD. The policy
# above would stop the garbage collector, but silently, and only for as long as it stays installed. So this
# policy refuses the first deletion, where the user sees the message.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-protect-package
spec:
  # With Fail, a host that lacks Crossplane could delete no CRD.
  failurePolicy: Ignore
  paramKind: {apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition}
  matchConstraints:
    resourceRules:
    - {apiGroups: [pkg.crossplane.io], apiVersions: ["*"], resources: [configurations, configurationrevisions], operations: [DELETE]}
    - {apiGroups: [apiextensions.k8s.io], apiVersions: ["*"], resources: [customresourcedefinitions], operations: [DELETE]}
  variables:
  - name: owners
    expression: params.metadata.?ownerReferences.orValue([])
  # A revision may be deleted while a Configuration still owns the XRD, because Crossplane deletes old revisions.
  - name: ownsDefinition
    expression: >-
      variables.owners.exists(owner, owner.uid == oldObject.metadata.uid) &&
      (request.resource.resource == 'configurations' || !variables.owners.exists(owner, owner.kind == 'Configuration'))
  - name: deletesDefinition
    expression: >-
      request.resource.resource == 'customresourcedefinitions' ?
      oldObject.metadata.name in ['compositeresourcedefinitions.apiextensions.crossplane.io', 'configurations.pkg.crossplane.io'] :
      variables.ownsDefinition && request.options.?propagationPolicy.orValue('') != 'Orphan'
  validations:
  - expression: >-
      !variables.deletesDefinition || has(params.metadata.deletionTimestamp) ||
      params.metadata.?annotations[?'managedcluster.fn.crossplane.io/delete-all-clusters'].orValue('') == 'true'
    reason: Forbidden
    message: >-
      this would delete every ManagedCluster, with its keys and data. An upgrade or a repair needs no deletion:
      apply the Configuration again. To uninstall, see docs/platform/install.md#uninstall of function-managed-cluster
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-protect-package
spec:
  policyName: function-managed-cluster-protect-package
  validationActions: [Deny]
  paramRef: {name: managedclusters.managedcluster.fn.crossplane.io, parameterNotFoundAction: Allow}
