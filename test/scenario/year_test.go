package scenario

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/Masterminds/semver/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

var (
	yearSeed     = flag.Uint64("year.seed", 1, "the seed of the fleet that lives for a year")
	yearClusters = flag.Int("year.clusters", 20, "how many clusters that fleet has")
)

// A life is one cluster's year. It judges the function by the wall clock, and uses none of its code.
type life struct {
	*scenario

	random *rand.Rand
	zone   *time.Location

	// The window opens at an hour of one day, or of every day if day is negative.
	day, hour, hours int

	// A cluster that sleeps does so from sleepsAt on one day of each month until wakesAt two days later.
	sleepsOn, sleepsAt, wakesAt int

	version   *semver.Version
	startedAt time.Time
}

func TestAFleetLooksAfterItselfForAYear(t *testing.T) {
	t.Parallel()
	for i := range *yearClusters {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			newLife(t, i).liveAYear()
		})
	}
}

func newLife(t *testing.T, number int) *life {
	t.Helper()
	r := rand.New(rand.NewPCG(*yearSeed, uint64(number)))
	zones := []string{"UTC", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "Australia/Lord_Howe", "America/Santiago"}
	zone, err := time.LoadLocation(zones[r.IntN(len(zones))])
	if err != nil {
		t.Fatal(err)
	}
	l := &life{random: r, zone: zone, day: r.IntN(8) - 1, hour: r.IntN(24), hours: 1 + r.IntN(6), version: semver.MustParse("1.34.0")}
	host := simhost.New(r.Uint64())
	host.Now = host.Now.Add(time.Duration(r.IntN(365*24*60)) * time.Minute)
	l.scenario = onHost(t, host, followsMinor, onSQLite).another(fmt.Sprint("cluster-", number))

	start := fmt.Sprintf("%02d:00", l.hour)
	if l.day >= 0 {
		start = time.Weekday(l.day).String() + " " + start
	}
	l.edit(fmt.Sprintf(`maintenance: {patchDelay: %dh, window: {start: %q, length: %dh, timeZone: %s}}`, 72*r.IntN(3), start, l.hours, zone))
	if r.IntN(4) == 0 {
		l.sleepsOn, l.sleepsAt, l.wakesAt = 1+r.IntN(26), r.IntN(24), r.IntN(24)
		l.edit(fmt.Sprintf(`hibernation: {schedule: {sleep: "0 %d %d * *", wake: "0 %d %d * *", timeZone: %s}}`, l.sleepsAt, l.sleepsOn, l.wakesAt, l.sleepsOn+2, zone))
	}
	return l
}

func (l *life) liveAYear() {
	born := l.host.Now
	end := born.Add(keys.LeafLifetime + 7*oneDay)
	releases := []string{"1.34.0"}
	for patch := 1; patch <= 4; patch++ {
		notBefore := born.Add(time.Duration(patch*80+l.random.IntN(10)) * oneDay)
		releases = append(releases, fmt.Sprintf(`{version: 1.34.%d, notBefore: %q}`, patch, notBefore.Format(time.RFC3339)))
	}
	l.input(offering(releases...)).becomesReady()
	l.startedAt = born

	// Once in the year the platform changes a default, and withdraws a patch that the cluster may already have.
	changeAt := born.Add(time.Duration(l.random.IntN(300*24)) * time.Hour)
	for l.host.Now.Before(end) {
		next := l.nextCall()
		if !changeAt.IsZero() && changeAt.Before(next) {
			next, changeAt = slices.MaxFunc([]time.Time{changeAt, l.host.Now}, time.Time.Compare), time.Time{}
			l.input(`defaults: {labels: {fleet: north}}`).input(offering(slices.Delete(releases, 1, 3)...))
		}
		l.at(next)
		l.check(born)
	}
	if l.version.Patch() != 4 || l.get(serversKey).Text("spec.template.metadata.labels.fleet") != "north" {
		l.t.Errorf("the year ends on %s, with the status %v", l.version, l.Status)
	}
}

// nextCall returns when the function next has something to do, or a little later. Sometimes it is down then.
func (l *life) nextCall() time.Time {
	due := l.nextDue()
	// The calls that only close in on a sleep or a waking are left out.
	if text := l.Status.Text("hibernation.sleepsAt") + l.Status.Text("hibernation.wakesAt"); text != "" {
		changes, _ := time.Parse(time.RFC3339, text)
		if due.Equal(changes.Add(-changes.Sub(l.host.Now) / 5)) {
			due = changes
		}
	}
	if l.random.IntN(20) == 0 {
		return due.Add(time.Duration(l.random.IntN(600)) * time.Minute)
	}
	return due.Add(time.Duration(l.random.IntN(60)) * time.Second)
}

func (l *life) check(born time.Time) {
	l.t.Helper()
	now, wasAwake := l.host.Now, l.Ready
	// A pod issues its certificates when it starts.
	if wasAwake && (now.Sub(l.startedAt) >= keys.LeafLifetime || !now.Before(l.timeAt("certificatesExpireAt"))) {
		l.t.Fatalf("a certificate has expired by %s", now)
	}
	if started := l.settle().started; len(started) > 0 {
		if l.startedAt = now; wasAwake && !l.isInWindow(now) {
			l.t.Fatalf("%v restarted at %s, with %v", started, now.In(l.zone), l.Spec["maintenance"])
		}
	}
	if asleep := l.shouldSleep(now, born); l.Ready == asleep {
		l.t.Fatalf("at %s, Ready is %t under %v: %v", now.In(l.zone), l.Ready, l.Spec["hibernation"], l.Conditions)
	}
	_, tag, _ := strings.Cut(l.get(serversKey).Text(mainContainer+".image"), ":")
	version := semver.MustParse(tag)
	if version.LessThan(l.version) {
		l.t.Fatalf("the cluster went from %s to %s", l.version, version)
	}
	l.version = version
}

// isInWindow looks back, minute by minute, for the moment at which the clocks reached the window's hour.
func (l *life) isInWindow(now time.Time) bool {
	for at := now.Truncate(time.Minute); now.Sub(at) < time.Duration(l.hours)*time.Hour; at = at.Add(-time.Minute) {
		local := at.In(l.zone)
		before := local.Add(-time.Minute)
		if local.Hour() >= l.hour && (before.Hour() < l.hour || before.Day() != local.Day()) && (l.day < 0 || int(local.Weekday()) == l.day) {
			return true
		}
	}
	return false
}

func (l *life) shouldSleep(now, born time.Time) bool {
	hourOfMonth := func(t time.Time) int { return t.In(l.zone).Day()*24 + t.In(l.zone).Hour() }
	inSleep := func(t time.Time) bool {
		return l.sleepsOn > 0 && hourOfMonth(t) >= l.sleepsOn*24+l.sleepsAt && hourOfMonth(t) < (l.sleepsOn+2)*24+l.wakesAt
	}
	return inSleep(now) && (!inSleep(born) || now.Sub(born) > 4*oneDay)
}
