# The host's nodes. Only edge-2 is both selected by the Composition and ready.
apiVersion: v1
kind: Node
metadata:
  name: compute-1
status:
  addresses:
  - {type: InternalIP, address: 192.168.0.10}
  conditions:
  - {type: Ready, status: "True"}
---
apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    example.com/edge: "true"
status:
  addresses:
  - {type: InternalIP, address: 192.168.0.11}
  - {type: ExternalIP, address: 203.0.113.11}
  conditions:
  - {type: Ready, status: "False"}
---
apiVersion: v1
kind: Node
metadata:
  name: edge-2
  labels:
    example.com/edge: "true"
status:
  addresses:
  - {type: InternalIP, address: 192.168.0.12}
  - {type: ExternalIP, address: 203.0.113.12}
  conditions:
  - {type: Ready, status: "True"}
