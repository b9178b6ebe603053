// Command update-engine stands in for Flatcar's update_engine on the system bus.
// It is idle until it gets SIGUSR1. From then on it has staged an update, and wants a reboot.
package main

import (
	"errors"
	"log"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	busName = "com.coreos.update1"
	path    = "/com/coreos/update1"
	manager = busName + ".Manager"
)

type engine struct{ staged atomic.Bool }

// GetStatus is the bus's method of that name.
func (e *engine) GetStatus() (checked int64, progress float64, operation, version string, size int64, _ *dbus.Error) {
	if e.staged.Load() {
		return time.Now().Unix(), 0, "UPDATE_STATUS_UPDATED_NEED_REBOOT", "9999.0.0", 1, nil
	}
	return 0, 0, "UPDATE_STATUS_IDLE", "0.0.0", 0, nil
}

func main() { log.Fatal(serve()) }

func serve() error {
	stage := make(chan os.Signal, 1)
	signal.Notify(stage, syscall.SIGUSR1)

	bus, err := dbus.SystemBus()
	if err != nil {
		return err
	}
	var e engine
	if err := bus.Export(&e, path, manager); err != nil {
		return err
	}
	reply, err := bus.RequestName(busName, dbus.NameFlagDoNotQueue)
	if err != nil {
		return err
	}
	if reply != dbus.RequestNameReplyPrimaryOwner {
		return errors.New(busName + " is taken")
	}
	for {
		<-stage
		e.staged.Store(true)
		checked, progress, operation, version, size, _ := e.GetStatus()
		if err := bus.Emit(path, manager+".StatusUpdate", checked, progress, operation, version, size); err != nil {
			return err
		}
	}
}
