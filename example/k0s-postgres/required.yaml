apiVersion: v1
kind: Secret
metadata:
  name: postgres-credentials
  namespace: team-a
data:
  # postgres://kine:change-me@db.example.com:5432/kine?sslmode=require
  uri: cG9zdGdyZXM6Ly9raW5lOmNoYW5nZS1tZUBkYi5leGFtcGxlLmNvbTo1NDMyL2tpbmU/c3NsbW9kZT1yZXF1aXJl
