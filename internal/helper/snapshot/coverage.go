package snapshot

import (
	"fmt"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// Coverage is the moments that can be restored, as spans that are in order and do not touch.
type Coverage []protocol.Span

// With returns the Coverage with some more spans.
func (c Coverage) With(spans ...protocol.Span) Coverage {
	all := slices.SortedFunc(slices.Values(slices.Concat(c, spans)), func(a, b protocol.Span) int { return a.From.Compare(b.From) })
	var merged Coverage
	for _, span := range all {
		if last := len(merged) - 1; last < 0 || span.From.After(merged[last].To) {
			merged = append(merged, span)
		} else if span.To.After(merged[last].To) {
			merged[last].To = span.To
		}
	}
	return merged
}

// Whole goes from the first moment to the last.
func (c Coverage) Whole() protocol.Span {
	if len(c) == 0 {
		return protocol.Span{}
	}
	return protocol.Span{From: c[0].From, To: c[len(c)-1].To}
}

// Gaps returns the periods between the spans. The ends of a gap can themselves be restored.
func (c Coverage) Gaps() []protocol.Span {
	var gaps []protocol.Span
	for i := 1; i < len(c); i++ {
		gaps = append(gaps, protocol.Span{From: c[i-1].To, To: c[i].From})
	}
	return gaps
}

func (c Coverage) has(moment time.Time) bool {
	return slices.ContainsFunc(c, func(s protocol.Span) bool { return !moment.Before(s.From) && !moment.After(s.To) })
}

// describe says what can be restored, to someone who has asked for a moment that cannot.
func (c Coverage) describe(asked time.Time) string {
	if len(c) == 0 {
		return "there is no continuous backup; remove restore.at to restore a snapshot"
	}
	whole := c.Whole()
	text := fmt.Sprintf("the backup goes from %s to %s", protocol.FormatMoment(whole.From), protocol.FormatMoment(whole.To))
	if asked.After(whole.To) {
		return text + ", and has no change after that; latest restores its newest moment"
	}
	for _, gap := range c.Gaps() {
		if asked.After(gap.From) && asked.Before(gap.To) {
			return fmt.Sprintf("%s, but has no moment between %s and %s", text, protocol.FormatMoment(gap.From), protocol.FormatMoment(gap.To))
		}
	}
	return text
}
