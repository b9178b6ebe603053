package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	"filippo.io/age"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// BenchmarkContinuous measures the follower under 200 writes a second, with an encrypted bucket. The
// writes are timed with it and without it, in turns.
func BenchmarkContinuous(b *testing.B) {
	needPrivateHost(b, "shows its processes")
	for _, kind := range []string{"etcd", "sqlite"} {
		ns := newNamespace(b)
		identity, err := age.GenerateX25519Identity()
		must(b, err)
		store := ns.createBucket()
		ns.createSecret("s3", store.credentials())
		c := ns.apply("demo", fmt.Sprintf(`datastore: {%s, backup: {continuous: false, encryptTo: [%s], bucket: {secretName: s3, url: "s3://%s?use_path_style=true&endpoint=http://%s"}}}`,
			ns.prepareDatastore(kind, 1), identity.Recipient(), store.name, store.server.Host))
		c.waitUp()
		l := newLoad(b, c.kubeconfig())
		for _, objects := range []int{2000, 20_000} {
			l.growTo(objects)
			b.Run(fmt.Sprintf("%s/%d", kind, objects), func(b *testing.B) {
				for b.Loop() {
					measureFollower(b, c, l, store)
				}
				b.ReportMetric(0, "ns/op")
			})
		}
		c.delete(metav1.DeletePropagationBackground)
		ns.waitEmpty("Secret/s3")
	}
}

func measureFollower(b *testing.B, c *cluster, l *load, store bucket) {
	const turns, period = 3, 11 * time.Second
	var with, without, memory, millicores []float64
	write := func() float64 {
		done := l.write(10, 50*time.Millisecond, period)
		must(b, errors.Join(done.failures...))
		return done.milliseconds(0.5)
	}
	for range turns {
		without = append(without, write())
		c.edit(`datastore: {backup: {continuous: true}}`)
		c.waitFor("BackedUp")
		var process string
		for process = range processesOf(b, c.pods("backup")[0]) { // It is the only one.
			break
		}

		before, stopSampling := cpuTime(b, process), keepRequesting(b, func() error {
			memory = append(memory, residentMiB(b, process, "RssAnon"))
			return nil
		})
		with = append(with, write())
		stopSampling()
		millicores = append(millicores, float64(cpuTime(b, process)-before)/float64(period)*1000)

		c.edit(`datastore: {backup: {continuous: false}}`)
		eventually(b, "the follower is gone", func() error {
			if len(c.pods("backup")) > 0 {
				return errors.New("it is not")
			}
			return nil
		})
	}
	b.ReportMetric(median(without), "ms-without")
	b.ReportMetric(median(with), "ms-with")
	b.ReportMetric(slices.Max(memory), "MiB-own")
	b.ReportMetric(median(millicores), "millicores")
	b.ReportMetric(worstLag(b, store).Seconds(), "s-lag")
}

var storedSegment = regexp.MustCompile(`\.chain/(\d+)_([\dT.]+Z)_[^<]*</Key>.*?<LastModified>([^<]*)`)

// worstLag is the longest time from a segment's first moment until the bucket had it. The bucket's
// times are in whole seconds, and are rounded up.
func worstLag(b *testing.B, store bucket) (worst time.Duration) {
	listing, err := store.call("GET")
	must(b, err)
	for _, match := range storedSegment.FindAllStringSubmatch(listing, -1) {
		from, fromErr := time.Parse("20060102T150405Z", match[2])
		stored, storedErr := time.Parse(time.RFC3339, match[3])
		must(b, errors.Join(fromErr, storedErr))
		worst = max(worst, stored.Add(time.Second).Sub(from))
	}
	if worst == 0 {
		b.Fatalf("the bucket has no segment: %s", listing)
	}
	return worst
}
