# A node for the agent pools of `distribution: kubernetes`. docs/tenants/nodes.md says what such an image must hold.
#
#   docker build --build-arg KUBERNETES_VERSION=v1.37.2 --tag ghcr.io/acme/node:v1.37.2 images/node
FROM debian:trixie-slim

RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    ca-certificates conntrack containernetworking-plugins curl iproute2 iptables kmod mount \
  && rm -rf /var/lib/apt/lists/* \
  && mkdir -p /opt/cni/bin /etc/cni/net.d \
  && cp /usr/lib/cni/bridge /usr/lib/cni/host-local /usr/lib/cni/loopback /usr/lib/cni/portmap /opt/cni/bin

ARG TARGETARCH

# Debian's containerd is 1.7, which has ended. 2.3 is supported until April 2028, and is tested with runc 1.5.
ARG CONTAINERD_VERSION=2.3.9
ARG RUNC_VERSION=1.5.4
RUN mkdir /tmp/downloads && cd /tmp/downloads \
  && containerd="containerd-${CONTAINERD_VERSION}-linux-${TARGETARCH}.tar.gz" runc="runc.${TARGETARCH}" \
  && curl --fail --fail-early --location --silent --show-error --remote-name-all \
    "https://github.com/containerd/containerd/releases/download/v${CONTAINERD_VERSION}/{$containerd,$containerd.sha256sum}" \
    "https://github.com/opencontainers/runc/releases/download/v${RUNC_VERSION}/{$runc,runc.sha256sum}" \
  && sha256sum --check "$containerd.sha256sum" \
  && grep " $runc\$" runc.sha256sum | sha256sum --check \
  && tar --extract --file="$containerd" --directory=/usr/local bin/containerd bin/containerd-shim-runc-v2 bin/ctr \
  && install "$runc" /usr/local/bin/runc \
  && cd / && rm -r /tmp/downloads \
  && containerd --version

ARG KUBERNETES_VERSION
RUN url="https://dl.k8s.io/release/${KUBERNETES_VERSION:?such as v1.37.2}/bin/linux/${TARGETARCH}/kubelet" \
  && curl --fail --location --silent --show-error --output /usr/local/bin/kubelet "$url" \
  && echo "$(curl --fail --location --silent --show-error "$url.sha256")  /usr/local/bin/kubelet" | sha256sum --check \
  && chmod +x /usr/local/bin/kubelet \
  && kubelet --version
