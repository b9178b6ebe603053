package snapshot

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"filippo.io/age"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ageHeader starts every file that age has encrypted.
const ageHeader = "age-encryption.org/"

// encrypted wraps write so that its output is encrypted to the public keys.
func encrypted(write func(io.Writer) error, publicKeys []string) func(io.Writer) error {
	return func(to io.Writer) error {
		recipients, err := age.ParseRecipients(strings.NewReader(strings.Join(publicKeys, "\n")))
		if err != nil {
			return err
		}
		sealed, err := age.Encrypt(to, recipients...)
		if err != nil {
			return err
		}
		if err := write(sealed); err != nil {
			return err
		}
		return sealed.Close()
	}
}

// An identityError says why the user's private keys do not open a snapshot.
type identityError string

func (e identityError) Error() string { return string(e) }

// decrypted detects encryption by the content and not by the name, as people decrypt and rename
// snapshots by hand.
func decrypted(stored io.Reader, identityDir string) (io.Reader, error) {
	buffered := bufio.NewReader(stored)
	if start, _ := buffered.Peek(len(ageHeader)); string(start) != ageHeader {
		return buffered, nil
	}
	if identityDir == "" {
		return nil, identityError("identitySecretName is not set")
	}
	identities, err := readIdentities(identityDir)
	if err != nil {
		return nil, err
	}
	plain, err := age.Decrypt(buffered, identities...)
	if _, wrong := errors.AsType[*age.NoIdentityMatchError](err); wrong {
		return nil, identityError("the Secret in identitySecretName holds none of the private keys that open it")
	}
	return plain, err
}

var privateKey = regexp.MustCompile(`AGE-SECRET-KEY-[-0-9A-Z]+`)

// readIdentities finds the private keys in any entry of a Secret, however an editor
// or a shell has saved them.
func readIdentities(dir string) ([]age.Identity, error) {
	names, err := entries(dir)
	if err != nil {
		return nil, identityError("its private key cannot be read: " + err.Error())
	}
	var keys []string
	for _, name := range names {
		text, err := ReadText(filepath.Join(dir, name))
		if err != nil {
			return nil, identityError("its private key cannot be read: " + err.Error())
		}
		keys = append(keys, privateKey.FindAllString(text, -1)...)
	}
	if len(keys) == 0 {
		return nil, identityError("the Secret in identitySecretName holds no age private key, which starts with AGE-SECRET-KEY-")
	}
	identities, err := age.ParseIdentities(strings.NewReader(strings.Join(keys, "\n")))
	if err != nil {
		return nil, identityError("a private key in the Secret in identitySecretName is cut short or mistyped")
	}
	return identities, nil
}

// ReadText returns an entry of a user's Secret as UTF-8, without a byte order mark
// or white space around it.
func ReadText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return strings.TrimSpace(string(text)), err
}
