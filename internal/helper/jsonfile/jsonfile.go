// Package jsonfile reads and writes the JSON files that a pod's containers share.
package jsonfile

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Read decodes a file. It returns the zero value with any error.
func Read[T any](path string) (T, error) {
	var value, zero T
	text, err := os.ReadFile(path)
	if err != nil {
		return zero, err
	}
	if err := json.Unmarshal(text, &value); err != nil {
		return zero, fmt.Errorf("cannot read %s: %w", filepath.Base(path), err)
	}
	return value, nil
}

// Write replaces a file by renaming, so that a reader never sees half of it.
func Write(path string, mode fs.FileMode, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".partial", text, mode); err != nil {
		return err
	}
	return os.Rename(path+".partial", path)
}
