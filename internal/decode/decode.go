// Package decode reads what people write. It splits YAML and JSON streams into
// documents with kubectl's own libraries, opens Lists, and fills typed values
// from JSON trees. Unlike encoding/json it reports every problem in a value,
// each by its field path and with what to write instead.
//
// Of this module it may import only jsonfield.
package decode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
)

// Strict decodes value into the value that into points to. Fields with problems
// are left zero. Open-ended maps are shared with value, not copied.
func Strict(path *field.Path, value, into any) field.ErrorList {
	var d decoder
	d.decode(path, value, reflect.ValueOf(into).Elem(), "")
	return d.problems
}

// Patch is Strict for a strategic merge patch, which may hold directives such
// as $patch.
func Patch(path *field.Path, value, into any) field.ErrorList {
	d := decoder{directives: true}
	d.decode(path, value, reflect.ValueOf(into).Elem(), "")
	return d.problems
}

type decoder struct {
	directives bool
	problems   field.ErrorList
}

func (d *decoder) decode(path *field.Path, value any, into reflect.Value, example string) {
	if value == nil {
		return
	}
	if custom, ok := into.Addr().Interface().(json.Unmarshaler); ok {
		d.custom(path, value, custom)
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		target, before := reflect.New(into.Type().Elem()), len(d.problems)
		d.decode(path, value, target.Elem(), example)
		if len(d.problems) == before || target.Elem().Kind() == reflect.Struct {
			into.Set(target)
		}
	case reflect.Struct, reflect.Map:
		d.object(path, value, into)
	case reflect.Slice:
		items, ok := value.([]any)
		if !ok {
			d.mismatch(path, value, "must be a list")
			return
		}
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(path.Index(i), item, into.Index(i), "")
		}
	default:
		d.scalar(path, value, into, example)
	}
}

func (d *decoder) object(path *field.Path, value any, into reflect.Value) {
	members, ok := value.(map[string]any)
	switch t := into.Type(); {
	case !ok:
		d.mismatch(path, value, "must be an object")
	case t.Kind() == reflect.Struct:
		fields := jsonfield.Of(t)
		for name, member := range members {
			if f, known := fields.ByName[name]; known {
				d.decode(path.Child(name), member, into.FieldByIndex(f.Index), f.Example)
			} else if !d.directives || !strings.HasPrefix(name, "$") {
				d.problems = append(d.problems, field.Forbidden(path.Child(name), unknownField(name, fields)))
			}
		}
	case t.Elem().Kind() == reflect.Interface:
		into.Set(reflect.ValueOf(members).Convert(t))
	default:
		into.Set(reflect.MakeMapWithSize(t, len(members)))
		for key, member := range members {
			if member != nil {
				item := reflect.New(t.Elem()).Elem()
				d.decode(path.Key(key), member, item, "")
				into.SetMapIndex(reflect.ValueOf(key).Convert(t.Key()), item)
			}
		}
	}
}

func (d *decoder) scalar(path *field.Path, value any, into reflect.Value, example string) {
	switch into.Kind() {
	case reflect.String:
		if s, ok := value.(string); ok {
			into.SetString(s)
			return
		}
		d.mismatch(path, value, mustBeString(value, example))
	case reflect.Bool:
		if b, ok := value.(bool); ok {
			into.SetBool(b)
			return
		}
		d.mismatch(path, value, "must be true or false, without quotes")
	case reflect.Float32, reflect.Float64:
		switch value.(type) {
		case int64, float64:
			into.Set(reflect.ValueOf(value).Convert(into.Type()))
		default:
			d.mismatch(path, value, "must be a number, without quotes")
		}
	default:
		n, ok := value.(int64)
		switch {
		case !ok || (!into.CanInt() && !into.CanUint()):
			d.mismatch(path, value, "must be a whole number, without quotes")
		case into.CanUint() && n < 0:
			d.mismatch(path, value, "must not be negative")
		case (into.CanInt() && into.OverflowInt(n)) || (into.CanUint() && into.OverflowUint(uint64(n))):
			d.mismatch(path, value, "is too large")
		default:
			into.Set(reflect.ValueOf(n).Convert(into.Type()))
		}
	}
}

// maxQuantityExponent keeps a quantity such as 1e999999999, which takes minutes
// to print, away from the parser.
const maxQuantityExponent = 2

func (d *decoder) custom(path *field.Path, value any, into json.Unmarshaler) {
	raw, err := json.Marshal(value)
	switch into.(type) {
	case *resource.Quantity, *resource.QuantityValue:
		_, exponent, _ := strings.Cut(strings.ToLower(strings.Trim(string(raw), `"`)), "e")
		if err != nil || len(raw) > 32 || len(strings.TrimLeft(exponent, "+-")) > maxQuantityExponent || into.UnmarshalJSON(raw) != nil {
			d.problems = append(d.problems, field.Invalid(path, value, "must be a quantity, such as 500m, 2 or 512Mi"))
		}
		return
	}
	if err == nil {
		err = into.UnmarshalJSON(raw)
	}
	if err != nil {
		d.mismatch(path, value, err.Error())
	}
}

// mismatch reports a value of the wrong type. It quotes only numbers, booleans and
// short words, since misplaced text may be a database URL with its password.
func (d *decoder) mismatch(path *field.Path, value any, detail string) {
	switch v := value.(type) {
	case int64, float64, bool:
	case string:
		if len(v) > 8 {
			value = field.OmitValueType{}
		}
	default:
		value = field.OmitValueType{}
	}
	d.problems = append(d.problems, field.TypeInvalid(path, value, detail))
}

func mustBeString(value any, example string) string {
	if example != "" {
		return "must be a string, such as " + strconv.Quote(example)
	}
	switch value.(type) {
	case int64, float64, bool:
		return fmt.Sprintf(`must be a string; write "%v" in quotes`, value)
	}
	return "must be a string"
}

func unknownField(name string, fields *jsonfield.Fields) string {
	best, bestDistance := "", min(len(name)/3, 3)+2
	names := make([]string, len(fields.List))
	for i, f := range fields.List {
		names[i] = f.Name
		if len(name) > 64 || max(len(name)-len(f.Name), len(f.Name)-len(name)) >= bestDistance {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(f.Name)); distance < bestDistance {
			best, bestDistance = f.Name, distance
		}
	}
	if best != "" {
		return fmt.Sprintf("unknown field; did you mean %q?", best)
	}
	return "unknown field; the fields here are " + strings.Join(names, ", ")
}
