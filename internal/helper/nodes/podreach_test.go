package nodes

import (
	"errors"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestPodsCountAsUnreachableOnlyAfterAMinuteOfFailures(t *testing.T) {
	var reach PodReach
	now, knocked := time.Now(), 0
	nodes := []Node{{Name: "a", Ready: Condition{Status: "True"}}, {Name: "b", Ready: Condition{Status: "True"}}}
	rounds := func(count int, err error, answers ...bool) (verdict string) {
		for range count {
			now = now.Add(5 * time.Second)
			verdict = reach.Round(now, nodes, func() (knocks []Knock, _ error) {
				knocked++
				for _, answered := range answers {
					knocks = append(knocks, Knock{Pod: "dns", Answered: answered})
				}
				return knocks, err
			})
		}
		return verdict
	}
	ht.Equal(t, rounds(10, nil, true, false), "")
	ht.Equal(t, rounds(4, nil, true, false), "dns")
	ht.Equal(t, rounds(30, errors.New("the tunnel is down")), "dns")
	ht.Equal(t, rounds(7, nil, true, true), "dns")
	ht.Equal(t, rounds(1, nil, true, true), "")

	knocked = 0
	ht.Equal(t, rounds(100, nil, false), "")
	ht.Equal(t, knocked, 0)

	nodes = append(nodes, Node{Name: "c", Ready: Condition{Status: "True"}})
	ht.Equal(t, rounds(14, nil, false), "dns")
	nodes = nodes[:1]
	ht.Equal(t, rounds(1, nil, false), "")
}

func TestOnlyTheAgentsOwnDialDecidesAKnock(t *testing.T) {
	for cause, want := range map[string][2]bool{
		"dial tcp 10.52.0.2:9: connect: connection refused":    {true, true},
		"dial tcp [fd00::2]:9: i/o timeout":                    {false, true},
		"dial tcp 10.52.0.2:9: connect: no route to host":      {false, true},
		"No agent available":                                   {},
		"dial tcp 127.0.0.1:6443: connect: connection refused": {},
	} {
		answered, conclusive := judgeKnock(errors.New("error trying to reach service: " + cause))
		ht.Equal(t, [2]bool{answered, conclusive}, want)
	}
}
