apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  version: {{ .Chart.Version | quote }}
  {{- range $key, $value := .Values.settings }}
  {{ $key }}: "{{ $value }}"
  {{- end }}
