# The kinds of the stand-in infrastructure provider in harness_provider_test.go.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: testclusters.infrastructure.cluster.x-k8s.io
  labels: {cluster.x-k8s.io/v1beta2: v1alpha1}
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: TestCluster, plural: testclusters, categories: [cluster-api]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              controlPlaneEndpoint:
                type: object
                properties:
                  host: {type: string}
                  port: {type: integer, format: int32}
          status:
            type: object
            properties:
              initialization:
                type: object
                properties:
                  provisioned: {type: boolean}
              conditions:
                type: array
                items: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: testmachines.infrastructure.cluster.x-k8s.io
  labels: {cluster.x-k8s.io/v1beta2: v1alpha1}
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: TestMachine, plural: testmachines, categories: [cluster-api]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              image: {type: string, description: The image "missing" does not exist. Any other does.}
              providerID: {type: string}
          status:
            type: object
            properties:
              initialization:
                type: object
                properties:
                  provisioned: {type: boolean}
              conditions:
                type: array
                items: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: testmachinetemplates.infrastructure.cluster.x-k8s.io
  labels: {cluster.x-k8s.io/v1beta2: v1alpha1}
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: TestMachineTemplate, plural: testmachinetemplates, categories: [cluster-api]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [template]
            properties:
              template:
                type: object
                required: [spec]
                properties:
                  metadata:
                    type: object
                    properties:
                      labels: {type: object, additionalProperties: {type: string}}
                      annotations: {type: object, additionalProperties: {type: string}}
                  spec:
                    type: object
                    # The webhooks of real providers refuse such an edit too.
                    x-kubernetes-validations: [{rule: self == oldSelf, message: a template is immutable}]
                    properties:
                      image: {type: string}
