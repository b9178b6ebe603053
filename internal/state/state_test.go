package state

import (
	"maps"
	"testing"
)

type section struct {
	Name  string `json:"name"`
	Count int32  `json:"count,string"`
}

func TestASectionChangesOnlyItsOwnKeys(t *testing.T) {
	record := Record{"name": "a", "count": "3", "ofALaterRelease": "kept"}
	if got := Read[section](record); got != (section{Name: "a", Count: 3}) {
		t.Errorf("read %+v", got)
	}
	for next, want := range map[section]Record{
		{Name: "0", Count: 4}: {"name": "0", "count": "4", "ofALaterRelease": "kept"},
		{}:                    {"ofALaterRelease": "kept"},
	} {
		if got := record.With(Of(next)); !maps.Equal(got, want) {
			t.Errorf("%+v gives %v, want %v", next, got, want)
		}
	}
	if record["count"] != "3" {
		t.Errorf("With changed the record to %v", record)
	}
}

func FuzzADamagedCount(f *testing.F) {
	for _, seed := range []string{"-1", "99999999999", "2147483647", "three", "1.5", `"`, "null", "7"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, count string) {
		got := Read[section](Record{"count": count, "name": "a"})
		if got.Name != "a" || got.Count < 0 || got.Count+1 < 0 {
			t.Errorf("the count %q gives %+v", count, got)
		}
		if again := Read[section](Of(got)); again != got {
			t.Errorf("%+v reads back as %+v", got, again)
		}
	})
}
