apiVersion: v1
kind: Secret
metadata:
  name: metrics-azure
  namespace: team-a
data:
  # An account key is itself base64, so this value is "change-me" encoded twice.
  AZURE_STORAGE_KEY: WTJoaGJtZGxMVzFs
