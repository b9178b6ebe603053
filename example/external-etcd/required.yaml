# Each value here is the word "placeholder". Make the real Secret with:
#   kubectl -n team-a create secret generic etcd-client \
#     --from-file=ca.crt --from-file=tls.crt --from-file=tls.key
apiVersion: v1
kind: Secret
metadata:
  name: etcd-client
  namespace: team-a
data:
  ca.crt: cGxhY2Vob2xkZXI=
  tls.crt: cGxhY2Vob2xkZXI=
  tls.key: cGxhY2Vob2xkZXI=
