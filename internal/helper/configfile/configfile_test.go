package configfile

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestUnknownFieldsArePassedOverAndALaterVersionIsRefused(t *testing.T) {
	dir := ht.Dir(t, map[string]string{"now": `{"version": 1, "reportTo": "demo", "new": true}`, "later": `{"version": 99}`, "guest.json": `{"version": 2}`})
	config, err := Read(filepath.Join(dir, "now"))
	ht.Must(t, err)
	ht.Equal(t, config.ReportTo, "demo")
	_, err = Read(filepath.Join(dir, "later"))
	ht.Contains(t, fmt.Sprint(err), "version 99")
	_, err = ReadBundle(dir)
	ht.Contains(t, fmt.Sprint(err), "version 2")
}

func TestABundleIsReadFromOneOfTheKubeletsFolders(t *testing.T) {
	dir := ht.Dir(t, map[string]string{"..1/guest.json": `{"version": 1, "lineage": "a"}`})
	ht.Must(t, os.Symlink("..1", filepath.Join(dir, "..data")))
	ht.Must(t, os.Symlink("..data/guest.json", filepath.Join(dir, "guest.json")))
	bundle, err := ReadBundle(dir)
	ht.Must(t, err)
	ht.Equal(t, []string{filepath.Base(fmt.Sprint(bundle.Files)), bundle.Lineage}, []string{"..1", "a"})
}
