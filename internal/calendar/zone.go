// Package calendar works out when maintenance windows open and when a cluster sleeps. People give
// those times as a wall clock shows them, so the package is mostly about time zones.
package calendar

import (
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // The function's image has no zone database.
)

// ParseZone reads the IANA name of a time zone. The empty name is UTC.
func ParseZone(name string) (*time.Location, error) {
	name = strings.TrimSpace(name)
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return time.UTC, errors.New("must be the IANA name of a time zone, such as Europe/Berlin or UTC")
	}
	return zone, nil
}

// wallClock returns what the clocks of a zone show at a moment, as a time in UTC. Every day has 24
// hours there, so a search can neither skip nor repeat an hour.
func wallClock(moment time.Time, zone *time.Location) time.Time {
	_, offset := moment.In(zone).Zone()
	return moment.UTC().Add(time.Duration(offset) * time.Second)
}

// momentOf returns the first moment at which the clocks of a zone show a time, or have passed it. A time
// that daylight saving skips comes when the clocks jump, and one that it repeats comes once.
func momentOf(wall time.Time, zone *time.Location) time.Time {
	// The zone's offset at that moment is the one of the day before, or the one of the day after.
	offset := func(days int) time.Duration {
		_, seconds := wall.AddDate(0, 0, days).In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	moment := wall.Add(-max(offset(-1), offset(1)))
	for wallClock(moment, zone).Before(wall) {
		moment = moment.Add(time.Minute)
	}
	return moment
}
