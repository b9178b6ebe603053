package diff

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// mayHoldSecrets matches the fields that are passed on to other programs, where people write passwords.
var mayHoldSecrets = regexp.MustCompile(`\.(podTemplate|config|args|manifests)\b`)

// problems splits a refusal into its problems, and adds how YAML has read the values that they name.
// It quotes fewer values than a condition does, because more people can read the log of a CI job.
func problems(s *preview.State, refused *model.RefusedError) []string {
	message := refused.Message
	if invalid, ok := errors.AsType[*validate.InvalidError](refused); ok {
		var discreet validate.InvalidError
		for _, problem := range invalid.Problems {
			discreet.Problems = append(discreet.Problems, withoutSecret(*problem))
		}
		message = strings.TrimPrefix(discreet.List(), "\n- ")
	}
	return append(strings.Split(message, "\n- "), s.Hints(message)...)
}

func withoutSecret(problem field.Error) *field.Error {
	if value := fmt.Sprint(problem.BadValue); value != "" && mayHoldSecrets.MatchString(problem.Field) {
		problem.BadValue, problem.Detail = field.OmitValueType{}, strings.ReplaceAll(problem.Detail, `"`+value+`"`, "it")
	}
	return &problem
}
