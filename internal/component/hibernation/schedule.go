package hibernation

import (
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/calendar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A schedule is a checked spec.hibernation.
type schedule struct {
	sleep, wake calendar.Cron
	awakeUntil  time.Time
}

// readSchedule returns nil if the cluster has no schedule, or an invalid one.
func readSchedule(v *validate.Validator, given v1alpha1.Hibernation) *schedule {
	var s schedule
	var err error
	if text := strings.TrimSpace(given.AwakeUntil); text != "" {
		if s.awakeUntil, err = time.Parse(time.RFC3339, text); err != nil {
			v.Invalid(root.Child("awakeUntil"), given.AwakeUntil, "must be a time with its zone, such as 2027-01-08T23:00:00Z")
		}
	}
	if given.Schedule == nil || given.Schedule.Off() {
		return nil
	}
	zone, err := calendar.ParseZone(given.Schedule.TimeZone)
	if err != nil {
		v.Invalid(scheduleField.Child("timeZone"), given.Schedule.TimeZone, "%v", err)
	}
	if s.sleep, err = calendar.ParseCron(given.Schedule.Sleep, zone); err != nil {
		v.Invalid(scheduleField.Child("sleep"), given.Schedule.Sleep, "%v", err)
	}
	if s.wake, err = calendar.ParseCron(given.Schedule.Wake, zone); err != nil {
		v.Invalid(scheduleField.Child("wake"), given.Schedule.Wake, "%v", err)
	}
	if !v.Findings().Valid() {
		return nil
	}
	return &s
}

// at reports whether a cluster is to be asleep at a moment, and when that may next change. The answer
// depends on no earlier call, so a function that was down catches up by itself.
func (s *schedule) at(moment, created time.Time) (asleep bool, changes time.Time) {
	slept, sleeps := s.sleep.Around(moment)
	woke, wakes := s.wake.Around(moment)
	// Whoever creates a cluster in the evening wants to use it then. If both fire at once, the cluster is awake.
	asleep = slept.After(woke) && slept.After(created)
	switch {
	case moment.Before(s.awakeUntil):
		if asleep, changes = s.at(s.awakeUntil, created); asleep {
			changes = s.awakeUntil.UTC()
		}
		return false, changes
	case asleep:
		return true, wakes
	}
	return false, sleeps
}
