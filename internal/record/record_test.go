package record

import (
	"maps"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("etcdMembers", "3")
	f.Add("etcdMembers", "-1")
	f.Add("renewals", "99999999999")
	f.Add("volume.etcd", "claim:")
	f.Add("novelty", "")
	f.Fuzz(func(t *testing.T, key, value string) {
		state := Parse(map[string]string{key: value})
		_, numbers := state.fields()
		for name, number := range numbers {
			if *number < 0 || *number+1 < 0 {
				t.Errorf("%s is %d", name, *number)
			}
		}
		if numbers[key] == nil && state.data()[key] != value {
			t.Errorf("%q became %q", value, state.data()[key])
		}
		if again := Parse(state.data()); !maps.Equal(again.data(), state.data()) {
			t.Errorf("%v reads back as %v", state.data(), again.data())
		}
	})
}
