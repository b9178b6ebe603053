package calendar

import (
	"errors"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// A Cron is a cron expression in a time zone.
type Cron struct {
	times *cron.SpecSchedule
	zone  *time.Location
}

// ParseCron reads an expression of five fields.
func ParseCron(text string, zone *time.Location) (Cron, error) {
	// The parser would take a zone from the text, and panics on one with nothing after it.
	if strings.Contains(text, "TZ") {
		return Cron{}, errors.New("cannot have a time zone of its own; set timeZone")
	}
	parsed, _ := cron.ParseStandard(strings.TrimSpace(text))
	times, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return Cron{}, errors.New(`must be a cron expression of five fields, such as "0 19 * * 1-5", in which Sunday is 0`)
	}
	// The search starts in a leap year, which has every date.
	if times.Next(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		return Cron{}, errors.New("names a day that never comes")
	}
	return Cron{times: times, zone: zone}, nil
}

// Around returns the last time at or before a moment at which the expression fires, and the first after it.
func (c Cron) Around(moment time.Time) (last, next time.Time) {
	// The library searches only forwards, so the search starts further back each time.
	for back := 3 * time.Hour; last.IsZero() && back < 20*365*24*time.Hour; back *= 8 {
		for wall := c.times.Next(wallClock(moment, c.zone).Add(-back)); !wall.IsZero(); wall = c.times.Next(wall) {
			if next = momentOf(wall, c.zone); next.After(moment) {
				break
			}
			last = next
		}
	}
	return last, next
}
