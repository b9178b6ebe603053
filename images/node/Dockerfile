# A node for the agent pools of `distribution: kubernetes`. docs/tenants/nodes.md says what such an image must hold.
#
#   docker build --build-arg KUBERNETES_VERSION=v1.34.3 --tag ghcr.io/acme/node:v1.34.3 images/node
FROM debian:trixie-slim

RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    ca-certificates conntrack containerd containernetworking-plugins curl iproute2 iptables kmod mount runc \
  && rm -rf /var/lib/apt/lists/* \
  && mkdir -p /opt/cni/bin /etc/cni/net.d \
  && cp /usr/lib/cni/bridge /usr/lib/cni/host-local /usr/lib/cni/loopback /usr/lib/cni/portmap /opt/cni/bin

ARG KUBERNETES_VERSION
ARG TARGETARCH
RUN url="https://dl.k8s.io/release/${KUBERNETES_VERSION:?such as v1.34.3}/bin/linux/${TARGETARCH}/kubelet" \
  && curl --fail --location --silent --show-error --output /usr/local/bin/kubelet "$url" \
  && echo "$(curl --fail --location --silent --show-error "$url.sha256")  /usr/local/bin/kubelet" | sha256sum --check \
  && chmod +x /usr/local/bin/kubelet
