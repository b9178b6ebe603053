{{- with .Values.fail }}{{ fail (printf "the chart refuses %s" .) }}{{ end }}
{{- range .Values.objects }}
---
{{ toYaml . }}
{{- end }}
