package protocol

import (
	"errors"
	"strings"
	"time"
)

// A FollowerReport describes the continuous backup. It stays the same for as long as the backup keeps up.
type FollowerReport struct {
	// Following is set while the store has every change that is older than MaxLag.
	Following bool `json:"following,omitempty"`

	// BehindSince is the time of the oldest change that the store may lack. It is zero while the
	// backup keeps up, and until the first chain has begun.
	BehindSince time.Time `json:"behindSince,omitzero"`

	// Cause is the error that keeps the backup behind, if there is one.
	Cause string `json:"cause,omitempty"`

	// Restorable goes from the oldest moment in the store to the newest. It has no end while Following is set.
	Restorable Span `json:"restorable,omitzero"`

	// Gaps are the last MaxGaps periods within Restorable that cannot be restored. EarlierGaps counts the others.
	Gaps        []Span `json:"gaps,omitempty"`
	EarlierGaps int32  `json:"earlierGaps,omitempty"`

	// PruneError says why older chains were not removed.
	PruneError string `json:"pruneError,omitempty"`
}

const (
	// MaxLag is how long a change may take to reach the store.
	MaxLag = 30 * time.Second

	MaxGaps = 10

	// FollowerProbePort is where the follower shows that it is not stuck, and so that its report is current.
	FollowerProbePort = 10280
)

// A Span is a period of time, with both its ends.
type Span struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to,omitzero"`
}

// Latest stands for the newest moment, and for the newest snapshot.
const Latest = "latest"

// ErrNoZone is the error of a time that would be another moment in each part of the world.
var ErrNoZone = errors.New("has no time zone")

// ParseMoment reads a time in RFC 3339. It also takes a space for the T, and a time without seconds.
func ParseMoment(text string) (time.Time, error) {
	date, clock, _ := strings.Cut(strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1), "T")
	text = date + "T" + strings.ReplaceAll(clock, " ", "")
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02T"} {
		if moment, err := time.Parse(layout+"Z07:00", text); err == nil {
			return moment.UTC(), nil
		}
		if _, err := time.Parse(layout, text); err == nil {
			return time.Time{}, ErrNoZone
		}
	}
	return time.Time{}, errors.New("is not a time")
}

// FormatMoment is the reverse of ParseMoment.
func FormatMoment(moment time.Time) string { return moment.UTC().Format(time.RFC3339Nano) }
