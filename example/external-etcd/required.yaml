# Make the real one with:
#   kubectl -n team-a create secret generic etcd-client \
#     --from-file=ca.crt --from-file=tls.crt --from-file=tls.key
apiVersion: v1
kind: Secret
metadata:
  name: etcd-client
  namespace: team-a
stringData:
  ca.crt: the certificate of etcd's CA
  tls.crt: a client certificate
  tls.key: its private key
