# The cloud controller's credentials.
apiVersion: v1
kind: Secret
metadata:
  name: aws-cloud-controller
  namespace: team-a
data:
  # Both values are "change-me" in base64.
  AWS_ACCESS_KEY_ID: Y2hhbmdlLW1l
  AWS_SECRET_ACCESS_KEY: Y2hhbmdlLW1l
