# shellcheck shell=sh
# Keeps the guest in step with the bundle Secret, so that no change to it restarts
# a pod. Every replica runs this, and each step is safe to repeat.
set -u
trap 'exit 0' TERM

bundle=/etc/managed-cluster/bundle
staging=${MANIFESTS_DIR%/*}/managed-cluster-staging

guest() {
  # shellcheck disable=SC2086 # The command may be two words.
  timeout 60 $KUBECTL --cache-dir=/tmp/sync "$@"
}

# k0s misses the kubelet's way of updating a mounted Secret, and takes a folder
# that it finds empty as an order to delete. So files and folders arrive whole.
copy_stacks() {
  for source in "$bundle"/*.yaml; do
    name=managed-cluster-$(basename "$source" .yaml)
    if [ "$1" = all ] || ! cmp -s "$source" "$MANIFESTS_DIR/$name/$name.yaml"; then
      mkdir -p "$staging" "$MANIFESTS_DIR"
      (umask 077 && cat "$source" >"$staging/$name.yaml") || continue
      if [ -d "$MANIFESTS_DIR/$name" ]; then
        mv "$staging/$name.yaml" "$MANIFESTS_DIR/$name/"
      else
        mv "$staging" "$MANIFESTS_DIR/$name"
      fi
    fi
  done
}

# Removes the objects of add-ons that were turned off. Those of a generation that
# this pod has not heard of yet are left alone.
prune_addons() {
  [ -s $bundle/addon-objects ] || return 0
  wanted=$(cat $bundle/addon-objects)
  [ "$wanted" != "${pruned:-}" ] || return 0
  generation=$(echo "$wanted" | head -n 1)
  found=$(guest get "$ADDON_KINDS" --all-namespaces --selector="$GENERATION_LABEL<$generation" \
    --output='jsonpath={range .items[*]}{.kind}/{.metadata.name}/{.metadata.namespace}{"\n"}{end}') || return
  for object in $found; do
    echo "$wanted" | grep -qxF "$object" ||
      guest delete "${object%/*}" --namespace="${object##*/}" --ignore-not-found --wait=false || return
  done
  pruned=$wanted
}

# Removes the Nodes of agent pods that will not return. A Node must have fallen
# silent first, and a Deployment's must have been replaced as well.
remove_stale_nodes() {
  [ -e $bundle/pools ] || return 0
  label=$(echo "$POOL_LABEL" | sed 's/\./\\./g')
  nodes=$(guest get nodes --selector="$POOL_LABEL" \
    --output="jsonpath={range .items[*]}{.metadata.name} {.metadata.labels.$label} {.status.conditions[?(@.type=='Ready')].status}{'\n'}{end}") || return
  for node in $(echo "$nodes" | awk -v pools=$bundle/pools '
    BEGIN { while ((getline <pools) > 0) { replicas[$1] = $2; statefulSet[$1] = $3 } }
    $3 == "True" { ready[$2]++ }
    $3 == "Unknown" { silent[$1] = $2 }
    END {
      for (node in silent) {
        pool = silent[node]
        ordinal = substr(node, length(statefulSet[pool]) + 2)
        if (statefulSet[pool] == "") gone = ready[pool] + 0 >= replicas[pool] + 0
        else gone = ordinal !~ /^[0-9]+$/ || ordinal + 0 >= replicas[pool] + 0
        if (gone) print node
      }
    }'); do
    guest delete node "$node" --ignore-not-found --wait=false
  done
}

# k0s rewrites these Endpoints when the address changes, but not the port alone.
correct_endpoints() {
  [ -s $bundle/endpoints-port ] || return 0
  port=$(cat $bundle/endpoints-port)
  actual=$(guest get endpoints kubernetes --namespace=default --output='jsonpath={.subsets[0].ports[0].port}' 2>/dev/null) || return
  [ "${actual:-$port}" = "$port" ] || guest patch endpoints kubernetes --namespace=default --type=json \
    --patch="[{\"op\": \"replace\", \"path\": \"/subsets/0/ports/0/port\", \"value\": $port}]"
}

ticks=0
while :; do
  ticks=$((ticks + 1))
  # The distributions stop retrying a manifest that fails, until its file changes.
  if [ $((ticks % 150)) = 0 ]; then copy_stacks all; else copy_stacks changed; fi
  if [ -e "$KUBECONFIG" ]; then
    [ $((ticks % 5)) != 0 ] || prune_addons
    [ $((ticks % 30)) != 0 ] || { remove_stale_nodes; correct_endpoints; }
  fi
  sleep 2 &
  wait $!
done
