package program

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Folders are a distribution's own folders in a control-plane pod.
type Folders struct {
	// Filled get their files from the function or the distribution. Writable begin empty.
	Filled, Writable []string
}

// filledEverywhere are the folders that get files from an image, the kernel, the host or the function.
var filledEverywhere = []string{"/dev", "/etc/managed-cluster", "/etc/ssl", "/proc", "/run/secrets", "/usr", "/var/run/secrets"}

// files says where a container may find a file, and where it can write one.
type files struct {
	container        string
	filled, writable []string

	// mayBeInjected is set if the pod has the tenant's annotations, which can ask a webhook for a volume.
	mayBeInjected bool
}

func containersOf(overrides cluster.Overrides) []corev1.Container {
	var template corev1.PodTemplateSpec
	if len(overrides.PodTemplate) > 0 {
		decode.Patch(overrides.Field, tree.Map(overrides.PodTemplate), &template) // Its problems are already reported.
	}
	return append(template.Spec.Containers, template.Spec.InitContainers...)
}

func filesOf(c *cluster.Cluster, container string, folders Folders) *files {
	overrides := c.ControlPlane.Overrides
	f := &files{
		container: container, filled: slices.Concat(filledEverywhere, folders.Filled), writable: slices.Concat([]string{"/dev", "/proc", "/tmp"}, folders.Writable),
		mayBeInjected: tree.Get(overrides.PodTemplate, "metadata.annotations") != nil,
	}
	othersMayWrite := false
	for _, each := range containersOf(overrides) {
		if each.Name != container {
			othersMayWrite = othersMayWrite || len(each.VolumeMounts) > 0
			continue
		}
		for _, mount := range each.VolumeMounts {
			if f.filled = append(f.filled, mount.MountPath); !mount.ReadOnly {
				f.writable = append(f.writable, mount.MountPath)
			}
		}
		if security := each.SecurityContext; security != nil && security.ReadOnlyRootFilesystem != nil && !*security.ReadOnlyRootFilesystem {
			f.writable = append(f.writable, "/")
		}
	}
	if othersMayWrite {
		f.filled = append(f.filled, f.writable...)
	}
	return f
}

func isWithin(folders []string, file string) bool {
	file = strings.Replace(path.Clean(file), "/var/run/", "/run/", 1)
	return slices.ContainsFunc(folders, func(folder string) bool {
		folder = strings.Replace(path.Join("/", folder), "/var/run/", "/run/", 1)
		return file == folder || strings.HasPrefix(file, strings.TrimSuffix(folder, "/")+"/")
	})
}

// fieldsForFiles names the fields of the spec that make a flag's file needless.
var fieldsForFiles = map[string]string{
	"audit-log-path":             "spec.audit",
	"audit-policy-file":          "spec.audit",
	"authentication-config":      "spec.authentication",
	"encryption-provider-config": "spec.encryption",
	"oidc-ca-file":               "spec.authentication.jwt",
}

// filesReadBy returns the files that a flag has the program read, going by how Kubernetes names its flags.
func filesReadBy(flag Flag) []string {
	if flag.Name == "tls-sni-cert-key" {
		pair, _, _ := strings.Cut(flag.Value, ":")
		return strings.Split(pair, ",")
	}
	if flag.Name == "cloud-config" {
		return nil // No cloud provider is built in that would read it.
	}
	if slices.ContainsFunc([]string{"file", "config", "-certificate", "-certificate-authority", "-key"}, func(end string) bool { return strings.HasSuffix(flag.Name, end) }) {
		return []string{flag.Value}
	}
	return nil
}

// checkFiles refuses a flag that names a file which the container can neither have nor write.
func (p *Checker) checkFiles(flag Flag) {
	if p.files == nil || p.ownImage {
		return
	}
	named, folders, problem := filesReadBy(flag), p.files.filled, "which no volume holds"
	if flag.Name == "audit-log-path" {
		named, folders, problem = []string{flag.Value}, p.files.writable, "whose folder cannot be written"
	}
	at := slices.IndexFunc(named, func(file string) bool { return path.IsAbs(file) && !isWithin(folders, file) })
	if at < 0 {
		return
	}
	advice := "mount a volume there, in the container " + p.files.container + " of spec.controlPlane.podTemplate"
	if instead := fieldsForFiles[flag.Name]; instead != "" {
		advice = "use " + instead + ", or " + advice
	}
	if p.files.mayBeInjected {
		p.warn(flag.At, "the flag %q names %.100s, %s unless a webhook adds one; %s", flag.Name, named[at], problem, advice)
		return
	}
	// A cluster that runs with such a flag gets the file in some other way, and so it will in the next version.
	p.refuseAs(flag.At, flag.Name+"="+named[at], "the flag %q names %.100s, %s, so %s would not start; %s", flag.Name, named[at], problem, p.name, advice)
}
