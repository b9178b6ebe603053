package machines

import (
	"encoding/base64"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	// A machine's user data stays readable from the machine, so its token must not last.
	// A machine that is created now has at least a third of this time to join.
	tokenLifetime = 24 * time.Hour

	scriptPath = "/etc/managed-cluster/join.sh"

	// Some providers take this file as the sign that a machine has joined.
	successPath = "/run/cluster-api/bootstrap-success.complete"

	// joinedPath keeps a machine from joining again when it reboots.
	joinedPath = "/etc/managed-cluster/joined"

	// Flatcar's /usr is read-only, so programs are installed in /opt/bin.
	flatcarPath = "/opt/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin"
)

// userData builds the Secret with which all of a pool's machines run the distribution's join command.
// Its token is renewed in place, which replaces no machine.
func userData(in component.Input, meta metav1.ObjectMeta, b bootstrap) component.Secret {
	c := in.Cluster
	secret := in.DeriveSecret(meta, func(signer keys.Signer, _ map[string][]byte) component.SecretContent {
		tokens := signer.PoolTokens(in.Now, tokenLifetime)
		_, command := in.Distribution().Join(signer.Keys, c.Endpoint.Advertised, tokens.Published, b.Machine)
		value := cloudConfig(joinScript(b.Commands, command))
		if b.Format == v1beta1.Ignition {
			value = ignition(joinScript(b.Commands, command))
		}
		return component.SecretContent{
			Data:         map[string][]byte{"format": []byte(b.Format), "value": []byte(value)},
			GuestObjects: distro.BootstrapSecrets(c, tokens.Accepted),
			RenewAt:      tokens.Renewal,
		}
	})
	secret.Type = clusterv1.ClusterSecretType
	return secret
}

func joinScript(before []string, join string) string {
	return strings.Join(slices.Concat(
		[]string{
			"#!/bin/bash",
			"set -eo pipefail",
			"# The script runs as root, and the real sudo would drop PATH.",
			`sudo() { "$@"; }`,
		},
		before,
		[]string{
			"{ " + join + "; } || exit", // `set -e` overlooks a failure in the middle of a && list.
			"touch " + joinedPath,
			"install -D /dev/null " + successPath,
		},
	), "\n") + "\n"
}

func cloudConfig(script string) string {
	header := "#cloud-config\n"
	// Only the platform's class can have Jinja, as a tenant's labels and taints have no braces.
	if strings.Contains(script, "{{") {
		header = "## template: jinja\n" + header
	}
	return header + tree.YAML(tree.Map{
		"write_files": []tree.Map{{"path": scriptPath, "permissions": "0700", "content": script}},
		"runcmd":      []string{scriptPath},
	})
}

const joinUnit = `[Unit]
Description=Join the Kubernetes cluster
Wants=network-online.target
After=network-online.target
ConditionPathExists=!` + joinedPath + `
[Service]
Type=oneshot
Environment=PATH=` + flatcarPath + `
ExecStart=` + scriptPath + `
[Install]
WantedBy=multi-user.target
`

// ignition masks locksmithd, which would reboot into an update with no drain.
func ignition(script string) string {
	return tree.JSON(tree.Map{
		"ignition": tree.Map{"version": "3.3.0"},
		"storage": tree.Map{"files": []tree.Map{
			{"path": scriptPath, "mode": 0o700, "contents": tree.Map{"source": "data:;base64," + base64.StdEncoding.EncodeToString([]byte(script))}},
		}},
		"systemd": tree.Map{"units": []tree.Map{
			{"name": "managed-cluster-join.service", "enabled": true, "contents": joinUnit},
			{"name": "locksmithd.service", "mask": true},
		}},
	})
}
