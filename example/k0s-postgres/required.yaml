apiVersion: v1
kind: Secret
metadata:
  name: postgres-credentials
  namespace: team-a
stringData:
  uri: postgres://kine:change-me@db.example.com:5432/kine?sslmode=require
