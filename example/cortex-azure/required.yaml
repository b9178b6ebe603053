apiVersion: v1
kind: Secret
metadata:
  name: metrics-azure
  namespace: team-a
data:
  # An account key is itself base64. This one is that of change-me.
  AZURE_STORAGE_KEY: WTJoaGJtZGxMVzFs
