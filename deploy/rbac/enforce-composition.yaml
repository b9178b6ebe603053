# An Input applies only to the clusters that use its Composition. This policy does nothing until the platform
# team labels one Composition. Every ManagedCluster must then use that Composition's latest revision:
#
#   kubectl label composition/standard managedcluster.fn.crossplane.io/enforced=true
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-enforce-composition
spec:
  paramKind: {apiVersion: apiextensions.crossplane.io/v1, kind: Composition}
  matchConstraints:
    resourceRules:
    - {apiGroups: [managedcluster.fn.crossplane.io], apiVersions: ["*"], resources: [managedclusters], operations: [CREATE, UPDATE]}
  matchConditions:
  # A tenant can give a ServiceAccount Crossplane's name, but can't give it Crossplane's right to change Compositions.
  - name: not-crossplane
    expression: >-
      !(request.userInfo.username.matches('^system:serviceaccount:[^:]+:crossplane$') &&
      authorizer.group('apiextensions.crossplane.io').resource('compositions').check('update').allowed())
  - name: not-being-deleted
    expression: "!has(object.metadata.deletionTimestamp)"
  variables:
  - name: crossplane
    expression: object.spec.?crossplane.orValue({})
  # With neither a name nor a selector, Crossplane takes the XRD's default.
  - name: composition
    expression: >-
      variables.crossplane.?compositionRef.?name.orValue(has(variables.crossplane.compositionSelector) ? '' : 'managed-cluster')
  # A cluster that existed before the Composition was labelled can still have its metadata changed and its
  # protection lifted, so that it can be deleted.
  - name: keepsSpec
    expression: >-
      oldObject != null &&
      object.spec.all(field, field == 'deletionProtection' || (field in oldObject.spec && object.spec[field] == oldObject.spec[field])) &&
      oldObject.spec.all(field, field == 'deletionProtection' || field in object.spec)
  validations:
  - expression: variables.composition == params.metadata.name || variables.keepsSpec
    reason: Forbidden
    messageExpression: "'the platform enforces a Composition; set spec.crossplane.compositionRef.name to ' + params.metadata.name"
  - expression: variables.crossplane.?compositionUpdatePolicy.orValue('Automatic') == 'Automatic' || variables.keepsSpec
    reason: Forbidden
    message: the platform enforces the latest revision of its Composition; set spec.crossplane.compositionUpdatePolicy to Automatic
  - expression: "!has(variables.crossplane.compositionRevisionSelector) || variables.keepsSpec"
    reason: Forbidden
    message: the platform enforces the latest revision of its Composition; remove spec.crossplane.compositionRevisionSelector
  - expression: >-
      object.metadata.?annotations[?'crossplane.io/paused'].orValue('') != 'true' ||
      (variables.keepsSpec && oldObject.metadata.?annotations[?'crossplane.io/paused'].orValue('') == 'true')
    reason: Forbidden
    message: the platform enforces a Composition, which a paused cluster would not follow; remove the annotation crossplane.io/paused
  # A reference to an object that was never composed stops every reconcile, as a pause does.
  - expression: >-
      oldObject == null || !has(variables.crossplane.resourceRefs) ||
      variables.crossplane.resourceRefs == oldObject.spec.?crossplane.?resourceRefs.orValue([])
    reason: Forbidden
    message: spec.crossplane.resourceRefs is Crossplane's to write; leave it out, or as it is
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-enforce-composition
spec:
  policyName: function-managed-cluster-enforce-composition
  validationActions: [Deny]
  paramRef:
    selector:
      matchLabels: {managedcluster.fn.crossplane.io/enforced: "true"}
    parameterNotFoundAction: Allow
