package calendar

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The limits of a Window's length.
const (
	ShortestWindow = time.Hour
	LongestWindow  = 24 * time.Hour
)

const (
	// TurnLength is how long after its moment a cluster may still begin. Crossplane calls the function
	// somewhat later than it asks. A longer turn would let a new patch reach many clusters at once.
	TurnLength = 15 * time.Minute

	// timeToFinish is the end of a window, in which no turn lies.
	timeToFinish = 15 * time.Minute
)

// A Window is a period of each day or each week in which a cluster may be restarted.
type Window struct {
	Start  Start
	Length time.Duration
	Zone   *time.Location

	// Share, from 0 to 1, is how far into the window the cluster has its turn.
	Share float64
}

// A Start is a time of day, on one day of the week or on every day.
type Start struct {
	Weekly        bool
	Day           time.Weekday
	AfterMidnight time.Duration
}

var (
	startPattern = regexp.MustCompile(`^(?:([a-z]{3,9}),?\s+)?([01]?\d|2[0-3]):([0-5]\d)$`)
	dayNames     = []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
	errStart     = errors.New(`must be a time of day on the 24-hour clock, with or without a day of the week, such as "Sat 02:00" or "02:00"`)
)

// ParseStart reads a text such as "Sat 02:00" or "02:00".
func ParseStart(text string) (Start, error) {
	match := startPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		return Start{}, errStart
	}
	day := slices.IndexFunc(dayNames, func(name string) bool { return strings.HasPrefix(name, match[1]) })
	if day < 0 {
		return Start{}, errStart
	}
	hour, _ := strconv.Atoi(match[2])
	minute, _ := strconv.Atoi(match[3])
	return Start{Weekly: match[1] != "", Day: time.Weekday(day), AfterMidnight: time.Duration(hour*60+minute) * time.Minute}, nil
}

// A Turn is a cluster's part of one opening of a Window.
type Turn struct {
	// At is when the cluster may begin, for TurnLength. Closes is the end of the window.
	At, Closes time.Time
}

// Has reports whether the cluster may begin at a moment.
func (t Turn) Has(moment time.Time) bool {
	return !moment.Before(t.At) && moment.Before(t.At.Add(TurnLength))
}

// Turn returns the turn that has a moment, or else the first one after it.
func (w Window) Turn(moment time.Time) Turn {
	const day = 24 * time.Hour
	wait := time.Duration(w.Share * float64(w.Length-TurnLength-timeToFinish)).Truncate(time.Minute)
	for date := wallClock(moment, w.Zone).Truncate(day).Add(-2 * day); ; date = date.Add(day) {
		if w.Start.Weekly && date.Weekday() != w.Start.Day {
			continue
		}
		opens := momentOf(date.Add(w.Start.AfterMidnight), w.Zone)
		if at := opens.Add(wait); moment.Before(at.Add(TurnLength)) {
			return Turn{At: at, Closes: opens.Add(w.Length)}
		}
	}
}
