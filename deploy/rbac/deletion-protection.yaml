# The admission policies that enforce spec.deletionProtection. They are installed separately, because a
# Crossplane package cannot contain an admission policy.
#
# The policies read the spec itself, so that a tenant can lift protection while the function is down or refuses the spec.
# They read the status for what only the function knows: whether the Input's defaults or enforced settings turn protection on.

apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-protect-cluster
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [managedcluster.fn.crossplane.io], apiVersions: ["*"], resources: [managedclusters], operations: [DELETE]}
  variables:
  - name: state
    expression: oldObject.?status.?deletionProtection.orValue('')
  - name: protected
    expression: variables.state == 'Enforced' || oldObject.spec.?deletionProtection.orValue(variables.state == 'On')
  - name: lift
    expression: >-
      variables.state == 'Enforced' ? 'the platform enforces that, in the Input of its Composition' :
      'to lift that, run: kubectl -n ' + oldObject.metadata.namespace + ' patch managedcluster ' + oldObject.metadata.name +
      " --type=merge -p '{\"spec\": {\"deletionProtection\": false}}'"
  validations:
  - expression: "!variables.protected"
    reason: Forbidden
    messageExpression: "'ManagedCluster ' + oldObject.metadata.name + ' has deletionProtection; ' + variables.lift"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-protect-cluster
spec:
  policyName: function-managed-cluster-protect-cluster
  validationActions: [Deny]
---
# Deleting a namespace deletes the objects in it, whatever protects them. So the namespace is protected too.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-protect-namespace
spec:
  # With Fail, a host that lacks the ManagedCluster kind could delete none of the resources that this policy matches.
  failurePolicy: Ignore
  paramKind: {apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster}
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: ["*"], resources: [namespaces], operations: [DELETE]}
  variables:
  - name: state
    expression: params.?status.?deletionProtection.orValue('')
  - name: protected
    expression: variables.state == 'Enforced' || params.spec.?deletionProtection.orValue(variables.state == 'On')
  - name: lift
    expression: >-
      variables.state == 'Enforced' ? 'the platform enforces that, in the Input of its Composition' :
      'to lift that, run: kubectl -n ' + params.metadata.namespace + ' patch managedcluster ' + params.metadata.name +
      " --type=merge -p '{\"spec\": {\"deletionProtection\": false}}'"
  validations:
  - expression: "!variables.protected"
    reason: Forbidden
    messageExpression: "'it holds ManagedCluster ' + params.metadata.name + ', which has deletionProtection; ' + variables.lift"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-protect-namespace
spec:
  policyName: function-managed-cluster-protect-namespace
  validationActions: [Deny]
  paramRef: {selector: {}, parameterNotFoundAction: Allow} # each ManagedCluster in the namespace
---
# This policy protects a cluster's key Secrets and claims. Crossplane can still delete an object that the spec has
# dropped, such as the claim of an add-on that was turned off, because it removes its label first. A claim
# that has no volume can be deleted too.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-protect-data
spec:
  # With Fail, a host that lacks the ManagedCluster kind could delete none of the resources that this policy matches.
  failurePolicy: Ignore
  paramKind: {apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster}
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: ["*"], resources: [persistentvolumeclaims, secrets], operations: [DELETE]}
  variables:
  - name: state
    expression: params.?status.?deletionProtection.orValue('')
  - name: protected
    expression: variables.state == 'Enforced' || params.spec.?deletionProtection.orValue(variables.state == 'On')
  - name: lift
    expression: >-
      variables.state == 'Enforced' ? 'the platform enforces that, in the Input of its Composition' :
      'to lift that, run: kubectl -n ' + params.metadata.namespace + ' patch managedcluster ' + params.metadata.name +
      " --type=merge -p '{\"spec\": {\"deletionProtection\": false}}'"
  - name: composed
    expression: >-
      oldObject.metadata.?labels[?'crossplane.io/composite'].hasValue() &&
      oldObject.metadata.?ownerReferences.orValue([]).exists(owner, owner.uid == params.metadata.uid)
  - name: isKeys
    expression: >-
      oldObject.metadata.name == params.spec.?pki.?secretName.orValue('') ||
      (variables.composed && oldObject.metadata.labels[?'managedcluster.fn.crossplane.io/role'].orValue('').matches('^pki(-[0-9]+)?$'))
  - name: guarded
    expression: >-
      request.resource.resource == 'secrets' ? variables.isKeys :
      variables.composed && oldObject.?status.?phase.orValue('Pending') != 'Pending'
  validations:
  - expression: "!variables.protected || !variables.guarded"
    reason: Forbidden
    messageExpression: "'it holds keys or data of ManagedCluster ' + params.metadata.name + ', which has deletionProtection; ' + variables.lift"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-protect-data
spec:
  policyName: function-managed-cluster-protect-data
  validationActions: [Deny]
  paramRef: {selector: {}, parameterNotFoundAction: Allow} # each ManagedCluster in the namespace
