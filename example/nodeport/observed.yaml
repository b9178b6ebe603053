# The Service after the host has allocated its ports.
apiVersion: v1
kind: Service
metadata:
  name: nodeport-api
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: api-service
spec:
  type: NodePort
  clusterIP: 10.96.14.2
  ports:
  - {name: api, port: 6443, nodePort: 30043}
  - {name: konnectivity, port: 8132, nodePort: 30032}
