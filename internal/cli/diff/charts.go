package diff

import (
	"reflect"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/charts"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// compareCharts says what becomes of the guest's Helm releases. Only the Job sees a chart's objects,
// so only the Job knows whether a release holds data.
func (c *comparison) compareCharts() {
	were, are := releases(c.before), releases(c.after)
	for _, name := range keysOf(were, are) {
		was, wasListed := were[name]
		is, isListed := are[name]
		switch title := "Helm release " + name; {
		case is.Uninstall && !was.Uninstall:
			c.Guest.Deleted = append(c.Guest.Deleted, title)
			c.DataLost = append(c.DataLost, "whatever the StatefulSets and custom resources of "+title+" take with them")
		case is.Uninstall, is.Skip, !isListed && was.Uninstall:
		case !isListed:
			c.Guest.Deleted = append(c.Guest.Deleted, title+" (unless it holds data or is the network plugin)")
		case !wasListed, was.Uninstall:
			c.Guest.Created = append(c.Guest.Created, title)
		case !reflect.DeepEqual(content(was), content(is)):
			c.Guest.Changed = append(c.Guest.Changed, title+" (an upgrade, which may restart its pods)")
		}
	}
}

func releases(h *model.Host) map[string]protocol.Release {
	all := map[string]protocol.Release{}
	for _, release := range charts.Releases(h.Plan) {
		all[release.String()] = release
	}
	return all
}

// content returns the fields whose change upgrades a release.
func content(r protocol.Release) []any {
	return []any{r.Chart, r.Repository, r.Version, r.Packed, r.Values}
}
