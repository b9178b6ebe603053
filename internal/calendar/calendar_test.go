package calendar

import (
	"testing"
	"time"
)

func at(t *testing.T, text string) time.Time {
	t.Helper()
	moment, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

func zoneOf(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := ParseZone(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestACronExpressionFiresOnceOnEachOfItsDays(t *testing.T) {
	for name, test := range map[string]struct{ cron, zone, now, last, next string }{
		"a weekend":           {"0 19 * * 1-5", "Europe/Berlin", "2027-01-10T12:00:00Z", "2027-01-08T18:00:00Z", "2027-01-11T18:00:00Z"},
		"the very moment":     {"0 19 * * *", "UTC", "2027-01-10T19:00:00Z", "2027-01-10T19:00:00Z", "2027-01-11T19:00:00Z"},
		"a day of 23 hours":   {"0 7 * * *", "Europe/Berlin", "2027-03-28T00:00:00Z", "2027-03-27T06:00:00Z", "2027-03-28T05:00:00Z"},
		"a skipped time":      {"30 2 * * *", "Europe/Berlin", "2027-03-28T00:59:00Z", "2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z"},
		"after that":          {"30 2 * * *", "America/New_York", "2027-03-14T07:00:00Z", "2027-03-14T07:00:00Z", "2027-03-15T06:30:00Z"},
		"a repeated time":     {"30 2 * * *", "Europe/Berlin", "2027-10-31T01:15:00Z", "2027-10-31T00:30:00Z", "2027-11-01T01:30:00Z"},
		"a skipped midnight":  {"@daily", "America/Santiago", "2027-09-05T03:00:00Z", "2027-09-04T04:00:00Z", "2027-09-05T04:00:00Z"},
		"half an hour":        {"15 2 * * *", "Australia/Lord_Howe", "2027-10-02T15:00:00Z", "2027-10-01T15:45:00Z", "2027-10-02T15:30:00Z"},
		"a leap day":          {"0 0 29 2 *", "Asia/Kolkata", "2027-06-01T00:00:00Z", "2024-02-28T18:30:00Z", "2028-02-28T18:30:00Z"},
		"a leap year's close": {"0 7 * * *", "Europe/Berlin", "2040-12-31T12:00:00Z", "2040-12-31T06:00:00Z", "2041-01-01T06:00:00Z"},
	} {
		cron, err := ParseCron(test.cron, zoneOf(t, test.zone))
		if err != nil {
			t.Fatal(err)
		}
		if last, next := cron.Around(at(t, test.now)); !last.Equal(at(t, test.last)) || !next.Equal(at(t, test.next)) {
			t.Errorf("%s: got %s and %s, want %s and %s", name, last, next, test.last, test.next)
		}
	}
}

func TestWhatCannotBeACronExpressionIsRefused(t *testing.T) {
	for _, text := range []string{"", "19:00", "0 0 19 * * *", "@every 1h", "TZ=UTC", "CRON_TZ=UTC 0 7 * * *", "0 0 30 2 *", "0 25 * * *"} {
		if _, err := ParseCron(text, time.UTC); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestAWindowsStartIsReadAsPeopleWriteIt(t *testing.T) {
	saturday := Start{Weekly: true, Day: time.Saturday, AfterMidnight: 2 * time.Hour}
	for text, want := range map[string]Start{"Sat 02:00": saturday, " saturday, 2:00 ": saturday, "23:59": {AfterMidnight: 24*time.Hour - time.Minute}} {
		if got, err := ParseStart(text); err != nil || got != want {
			t.Errorf("%q gives %+v and %v", text, got, err)
		}
	}
	for _, text := range []string{"", "Sat", "S 02:00", "Sab 02:00", "24:00", "2 pm", "Sat 02:00 UTC"} {
		if _, err := ParseStart(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestEveryTurnLiesInItsWindow(t *testing.T) {
	berlin := zoneOf(t, "Europe/Berlin")
	for _, share := range []float64{0, 0.5, 0.9999} {
		window := Window{Start: Start{Weekly: true, Day: time.Sunday, AfterMidnight: 150 * time.Minute}, Length: time.Hour, Zone: berlin, Share: share}
		turns := 0
		for turn := window.Turn(at(t, "2027-01-01T00:00:00Z")); turn.At.Year() == 2027; turn = window.Turn(turn.At.Add(TurnLength)) {
			opens := turn.Closes.Add(-time.Hour).In(berlin)
			// The clocks skip 02:30 on 28 March.
			if want := map[bool]string{false: "Sun 02:30", true: "Sun 03:00"}[opens.Format(time.DateOnly) == "2027-03-28"]; opens.Format("Mon 15:04") != want {
				t.Errorf("a window opens at %s", opens)
			}
			if turns++; turn.At.Before(opens) || turn.At.Add(TurnLength).After(turn.Closes) || window.Turn(turn.At.Add(TurnLength-time.Second)) != turn {
				t.Errorf("the window that opens at %s has the turn %+v", opens, turn)
			}
		}
		if turns != 52 {
			t.Errorf("the year has %d turns", turns)
		}
	}
}
