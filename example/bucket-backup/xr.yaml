# A cluster that can outlive its host: every six hours a snapshot, with the keys, is
# encrypted and sent to S3. The Secret is in required.yaml.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: safe
  namespace: team-a
spec:
  distribution: kubernetes
  version: v1.34.3
  datastore:
    backup:
      schedule: "0 */6 * * *"
      keep: 28
      bucket:
        url: s3://acme-snapshots/team-a?region=eu-west-1
        secretName: snapshots
      encryptTo:
      # Put your own public key here, from `age-keygen`. Only its private key can restore the snapshots.
      - age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p
