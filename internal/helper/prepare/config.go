package prepare

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// config copies a config file. It edits the YAML nodes, so that every other value is written as it
// was read.
func (p Pod) config(ctx context.Context, config protocol.Config) error {
	text, err := os.ReadFile(config.From)
	if err != nil {
		return err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return fmt.Errorf("cannot read %s: %w", config.From, err)
	}
	if len(document.Content) == 0 {
		return fmt.Errorf("%s is empty", config.From)
	}
	root := document.Content[0]

	secrets := map[string]string{}
	for _, secret := range config.Secrets {
		if secrets[secret.Placeholder], err = secretValue(secret); err != nil {
			return err
		}
	}
	replaceValues(root, secrets)

	if service := config.Service; service != nil {
		ip, err := p.resolve(ctx, service.Host)
		if err != nil {
			return err
		}
		putAddress(root, *service, ip)
	}

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(&document); err != nil {
		return fmt.Errorf("cannot write %s: a value from a Secret is not text", config.To)
	}
	return write(config.To, 0o600, &out)
}

var base64Key = regexp.MustCompile(`^[A-Za-z0-9+/]+=*$`)

func secretValue(secret protocol.SecretValue) (string, error) {
	value := os.Getenv(secret.Env)
	if secret.Base64 {
		// A key that was saved from a file often ends in a line break.
		if value = strings.Join(strings.Fields(value), ""); !base64Key.MatchString(value) {
			return "", fmt.Errorf("%s in the Secret is not a key in base64", secret.Env)
		}
	}
	if value == "" {
		return "", fmt.Errorf("the Secret's value for %s is empty", secret.Env)
	}
	return value, nil
}

func replaceValues(node *yaml.Node, values map[string]string) {
	if value, found := values[node.Value]; found && node.Kind == yaml.ScalarNode {
		*node = *quoted(value)
	}
	for i, child := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			replaceValues(child, values)
		}
	}
}

func quoted(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: value}
}

// resolve retries for a minute, because the Service is created at the same time as the pod.
func (p Pod) resolve(ctx context.Context, host string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		if addresses, _ := p.LookupHost(ctx, host); len(addresses) > 0 {
			return addresses[0], nil
		}
		if !loop.Sleep(ctx, 250*time.Millisecond) {
			return "", fmt.Errorf("the host's DNS does not know %s; check that this pod may reach it", host)
		}
	}
}

func putAddress(root *yaml.Node, service protocol.ServiceAddress, ip string) {
	if node := find(root, service.Replace, nil); node != nil {
		if node.Value == service.Host {
			*node = *quoted(ip)
		} else if port, found := strings.CutPrefix(node.Value, service.Host+":"); found {
			*node = *quoted(net.JoinHostPort(ip, port))
		}
	}
	list := find(root, service.Append, &yaml.Node{Kind: yaml.SequenceNode})
	if list != nil && list.Kind == yaml.SequenceNode && !slices.ContainsFunc(list.Content, func(n *yaml.Node) bool { return n.Value == ip }) {
		list.Content = append(list.Content, quoted(ip))
	}
}

// find returns the node at a dotted path. If there is none and empty is not nil, it inserts empty
// there.
func find(node *yaml.Node, path string, empty *yaml.Node) *yaml.Node {
	if path == "" || node.Kind != yaml.MappingNode {
		return nil
	}
	key, rest, deeper := strings.Cut(path, ".")
	var child *yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == key {
			child = pair[1]
		}
	}
	if child == nil && empty != nil {
		if child = empty; deeper {
			child = &yaml.Node{Kind: yaml.MappingNode}
		}
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, child)
	}
	if child == nil || !deeper {
		return child
	}
	return find(child, rest, empty)
}
