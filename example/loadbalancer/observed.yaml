# The Service after the load balancer has been given an address.
apiVersion: v1
kind: Service
metadata:
  name: public-api
  namespace: team-a
  annotations:
    crossplane.io/composition-resource-name: api-service
spec:
  type: LoadBalancer
  clusterIP: 10.96.14.2
  ports:
  - {name: api, port: 6443, nodePort: 30043}
  - {name: konnectivity, port: 8132, nodePort: 30032}
status:
  loadBalancer:
    ingress:
    - ip: 203.0.113.7
