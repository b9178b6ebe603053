package charts

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// read returns a key of one of the user's Secrets.
func (r *release) read(file protocol.SecretFile) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(r.run.SecretsDir, file.Secret, file.Key))
	if sum := sha256.Sum256(content); err != nil || hex.EncodeToString(sum[:]) != file.SHA256 {
		return nil, fmt.Errorf("the key %s of Secret %s has changed since the Job was created", file.Key, file.Secret)
	}
	return content, nil
}

// readValues merges the release's values as the helm command merges several files.
func (r *release) readValues() (map[string]any, error) {
	merged := map[string]any{}
	for _, layer := range r.Values {
		var values map[string]any
		if layer.From == nil {
			if err := utiljson.Unmarshal([]byte(layer.JSON), &values); err != nil {
				return nil, err
			}
		} else {
			text, err := r.read(*layer.From)
			if err != nil {
				return nil, err
			}
			if values, err = parseValues(text); err != nil {
				return nil, finalf("the key %s of Secret %s %w", layer.From.Key, layer.From.Secret, err)
			}
			r.hide(values)
		}
		merged = loader.MergeMaps(merged, values)
	}
	return withHelmsNumbers(merged).(map[string]any), nil
}

var yamlLine = regexp.MustCompile(`^yaml: line (\d+):`)

// parseValues reads YAML documents as an editor may have saved them. Its errors quote nothing of the text.
func parseValues(text []byte) (map[string]any, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, errors.New("is not text; save it as UTF-8")
	}
	// Without a final line end, the reader loses a last line that just fills its buffer.
	documents := utilyaml.NewYAMLReader(bufio.NewReader(io.MultiReader(bytes.NewReader(text), strings.NewReader(finalLineEnd(text)))))
	merged := map[string]any{}
	for {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return merged, nil
		}
		if err == nil {
			document, err = yaml.YAMLToJSON(document)
		}
		if err != nil {
			if match := yamlLine.FindStringSubmatch(err.Error()); match != nil {
				return nil, fmt.Errorf("is not valid YAML near line %s", match[1])
			}
			return nil, errors.New("is not valid YAML")
		}
		var values map[string]any
		if utiljson.Unmarshal(document, &values) != nil {
			return nil, errors.New("must be a YAML map of values")
		}
		merged = loader.MergeMaps(merged, values)
	}
}

func finalLineEnd(text []byte) string {
	if bytes.HasSuffix(text, []byte("\n")) {
		return ""
	}
	return "\n"
}

// exponentFrom is the least number that a template prints with an exponent if it is a float.
const exponentFrom = 1_000_000

// withHelmsNumbers turns small integers into floats, as which Helm reads a file of values and charts
// expect them. A large integer stays one, so that an ID or a size does not come out as 1e+06.
func withHelmsNumbers(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			value[key] = withHelmsNumbers(item)
		}
	case []any:
		for i, item := range value {
			value[i] = withHelmsNumbers(item)
		}
	case int64:
		if -exponentFrom < value && value < exponentFrom {
			return float64(value)
		}
	}
	return value
}

// shortestSecret keeps words such as "on" from being hidden all over a message.
const shortestSecret = 4

// hide keeps the strings and the long numbers of a Secret's values out of reports, in the forms that templates usually give them.
func (r *release) hide(value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, item := range value {
			r.hide(item)
		}
	case []any:
		for _, item := range value {
			r.hide(item)
		}
	case int64:
		r.hide(strconv.FormatInt(value, 10))
	case string:
		if len(value) < shortestSecret {
			return
		}
		quoted := strconv.Quote(value)
		r.secrets = append(r.secrets, value, quoted[1:len(quoted)-1], base64.StdEncoding.EncodeToString([]byte(value)))
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); len(line) >= shortestSecret {
				r.secrets = append(r.secrets, line)
			}
		}
	}
}
