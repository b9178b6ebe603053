# Crossplane, a registry for its packages, and provider-kubernetes.

# Crossplane's two programs run as processes, each under the service account and roles of its Helm chart.
start_crossplane() {
  local key
  mkdir registry
  daemon registry crane registry serve --address=:5000 --disk=registry
  kubectl create namespace crossplane-system
  helm template crossplane "$CROSSPLANE_DIR/cluster/charts/crossplane" --namespace=crossplane-system \
    --show-only='templates/*serviceaccount.yaml' --show-only='templates/*clusterrole*.yaml' \
    --show-only=templates/rbac-manager-allowed-provider-permissions.yaml | kubectl apply -f -

  export ENABLE_WEBHOOKS=false TLS_CA_SECRET_NAME=crossplane-root-ca TLS_CLIENT_SECRET_NAME=crossplane-tls-client
  # `core init` uses its CRDs straight after it creates them, and fails if they are not served yet. So it is retried.
  await env CRDS_PATH="$CROSSPLANE_DIR/cluster/crds" crossplane-core core init
  mkdir crossplane-tls crossplane-cache
  for key in ca.crt tls.crt tls.key; do
    kubectl get secret --namespace=crossplane-system $TLS_CLIENT_SECRET_NAME \
      --output="jsonpath={.data.${key/./\\.}}" | base64 -d >crossplane-tls/$key
  done

  # The RBAC manager and the provider both listen on a fixed port 8080, so the RBAC manager gets an address of its own.
  daemon rbac-manager as_account rbac-manager unshare --net "$self" beside crossplane-core rbac start
  daemon crossplane as_account crossplane env TLS_CLIENT_CERTS_DIR=crossplane-tls \
    crossplane-core core start --xpkg-cache-dir=crossplane-cache --metrics-port=18080 --health-probe-port=18081 --profile=127.0.0.1:18083
  if [[ ${PROVIDER_KUBERNETES_BINARY:-} ]]; then daemon provider-kubernetes run_provider; fi
}

as_account() { # SERVICE-ACCOUNT COMMAND...
  kubeconfig_for "$(kubectl create token --namespace=crossplane-system --duration=720h "$1")" >"$1.kubeconfig"
  KUBECONFIG=$PWD/$1.kubeconfig "${@:2}"
}

# Add-ons may be delivered through provider-kubernetes, so the registry gets a package of its CRDs, and
# Crossplane is pointed at it as it would be at any mirror. That package has no program to run.
mirror_provider() {
  crossplane xpkg build --package-root="$PROVIDER_KUBERNETES_DIR/package" --package-file=provider.xpkg
  crossplane xpkg push --package-files=provider.xpkg \
    "127.0.0.1:5000/crossplane-contrib/provider-kubernetes:${PROVIDER_KUBERNETES_DIR##*@}"
  kubectl apply -f - <<YAML
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata: {name: no-pods}
spec:
  deploymentTemplate:
    spec: {replicas: 0, selector: {}, template: {}}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata: {name: mirror}
spec:
  matchImages: [{prefix: xpkg.crossplane.io}]
  rewriteImage: {prefix: "127.0.0.1:5000"}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata: {name: provider-without-pods}
spec:
  matchImages: [{prefix: "127.0.0.1:5000/crossplane-contrib/provider-kubernetes"}]
  runtime: {configRef: {name: no-pods}}
YAML
}

# The provider's CRDs come with its package, so its program starts only once that is installed.
run_provider() {
  until kubectl wait --for=condition=Healthy provider.pkg.crossplane.io --all 2>/dev/null; do sleep 2; done
  mkdir provider-tls
  cp serving.crt provider-tls/tls.crt
  cp serving.key provider-tls/tls.key
  TLS_SERVER_CERTS_DIR=$PWD/provider-tls "$PROVIDER_KUBERNETES_BINARY" --health-probe-bind-addr=:18082
}
