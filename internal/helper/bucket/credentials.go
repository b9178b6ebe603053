package bucket

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

// exportCredentials puts a Secret's entries into the environment, where each cloud's library looks
// first. envFrom would keep the trailing newline that many Secrets have, which makes every
// signature invalid.
func exportCredentials(bucket *url.URL, secretDir, workDir string) error {
	if _, err := os.Stat(secretDir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// A missing entry is an error, because the library would fall back to the node's identity.
	read := func(key string) (string, error) {
		text, err := snapshot.ReadText(filepath.Join(secretDir, key))
		if errors.Is(err, fs.ErrNotExist) || (err == nil && text == "") {
			return "", fmt.Errorf("the bucket's Secret has no %s", key)
		}
		return text, err
	}
	export := func(key string) error {
		text, err := read(key)
		return errors.Join(err, os.Setenv(key, text))
	}

	switch bucket.Scheme {
	case "s3":
		_ = export(protocol.KeyS3Token) // only temporary credentials have one
		return errors.Join(export(protocol.KeyS3ID), export(protocol.KeyS3Secret))
	case "azblob":
		return errors.Join(export(protocol.KeyAzure), os.Setenv("AZURE_STORAGE_ACCOUNT", bucket.Query().Get("storage_account")))
	}
	key, err := read(protocol.KeyGCS)
	if err != nil {
		return err
	}
	var credentials struct{ Type string }
	if json.Unmarshal([]byte(key), &credentials) != nil {
		return fmt.Errorf("%s in the bucket's Secret is not JSON; it must be the file of a service account's key", protocol.KeyGCS)
	}
	// The other types make the library fetch a token from a file or a URL, such as the node's
	// metadata service.
	if !slices.Contains([]string{"", "service_account", "authorized_user"}, credentials.Type) {
		return fmt.Errorf("%s in the bucket's Secret is of the type %.40q; it must be the file of a service account's key", protocol.KeyGCS, credentials.Type)
	}
	file := filepath.Join(workDir, protocol.KeyGCS)
	return errors.Join(os.WriteFile(file, []byte(key), 0o600), os.Setenv("GOOGLE_APPLICATION_CREDENTIALS", file))
}
