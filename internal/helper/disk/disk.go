// Package disk handles the files that backups and restores keep on volumes.
package disk

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MakeDir and Create make what they create writable by the group, through which pods share a volume.
func MakeDir(dir string) error { return os.MkdirAll(dir, 0o770) }

// Create writes a file, and makes its folders. It does not wait for the disk.
func Create(path string, write func(io.Writer) error) error {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o660)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

// Fill creates a file with some content.
func Fill(path string, content io.Reader) error {
	return Create(path, func(file io.Writer) error {
		_, err := io.Copy(file, content)
		return err
	})
}

func CopyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return Fill(to, source)
}

// Entries lists a folder in order, without the dot files of the kubelet and of unfinished archives.
func Entries(dir string) ([]string, error) {
	all, err := os.ReadDir(dir)
	var names []string
	for _, entry := range all {
		if !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// ReadMount returns one version of a mounted Secret or ConfigMap. The kubelet writes each version to a
// folder of its own, moves the link ..data to it, and then removes the folder of the last one.
func ReadMount(mount string) (map[string][]byte, error) {
	version := func() string {
		target, _ := os.Readlink(filepath.Join(mount, "..data")) // a plain folder has only one version
		return target
	}
	for {
		before := version()
		if files, err := readDir(filepath.Join(mount, before)); version() == before {
			return files, err
		}
	}
}

func readDir(dir string) (map[string][]byte, error) {
	names, err := Entries(dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, name := range names {
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Flush syncs a file or a folder to the disk.
func Flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// FlushAll syncs a folder and all that it holds.
func FlushAll(dir string) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return Flush(path)
	})
}
