# The entries of the ConfigMap that is named after the release.
settings:
  greeting: hello

# More objects to render as they are.
objects: []

# If set, the chart fails to render, and quotes this.
fail: ""
