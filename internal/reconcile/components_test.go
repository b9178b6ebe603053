package reconcile

import (
	"slices"
	"testing"
)

func TestEachComponentComesAfterThoseItDependsOn(t *testing.T) {
	components := Components()
	if err := checkOrder(components); err != nil {
		t.Error(err)
	}
	slices.Reverse(components)
	if checkOrder(components) == nil {
		t.Error("the reversed list is accepted too")
	}
}
