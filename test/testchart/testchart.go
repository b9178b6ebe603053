// Package testchart packs the Helm chart that the tests install. Its values say which objects it has.
package testchart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

//go:embed chart
var source embed.FS

// Pack returns the chart as `helm package` would, under a name and a version, and with more files.
func Pack(tb testing.TB, name, version string, more map[string]string) []byte {
	tb.Helper()
	files := map[string]string{"Chart.yaml": "apiVersion: v2\nname: " + name + "\nversion: " + version + "\n"}
	err := fs.WalkDir(source, "chart", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := source.ReadFile(file)
		files[strings.TrimPrefix(file, "chart/")] = string(content)
		return err
	})
	maps.Copy(files, more)

	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		err = errors.Join(err, archive.WriteHeader(&tar.Header{Name: path.Join(name, file), Mode: 0o644, Size: int64(len(files[file]))}))
		_, writeErr := archive.Write([]byte(files[file]))
		err = errors.Join(err, writeErr)
	}
	if err = errors.Join(err, archive.Close(), compressed.Close()); err != nil {
		tb.Fatal(err)
	}
	return packed.Bytes()
}
