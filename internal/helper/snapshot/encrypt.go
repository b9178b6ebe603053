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

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
)

// ageHeader starts every file that age has encrypted.
const ageHeader = "age-encryption.org/"

// A Key is the age public keys to which files are encrypted. Without any, files are not encrypted.
type Key []string

// suffix returns what the name of a file ends with.
func (k Key) suffix() string {
	if len(k) == 0 {
		return ""
	}
	return encryptedSuffix
}

// seal returns a writer that encrypts. Closing it completes the file, and does not close to.
func (k Key) seal(to io.Writer) (io.WriteCloser, error) {
	if len(k) == 0 {
		return unsealed{to}, nil
	}
	recipients, err := age.ParseRecipients(strings.NewReader(strings.Join(k, "\n")))
	if err != nil {
		return nil, err
	}
	return age.Encrypt(to, recipients...)
}

type unsealed struct{ io.Writer }

func (unsealed) Close() error { return nil }

// An identityError says why the user's private keys do not open a snapshot.
type identityError string

func (e identityError) Error() string { return string(e) }

// decrypted detects encryption by the content and not by the name, as people decrypt and rename
// snapshots by hand.
func decrypted(stored io.Reader, privateKeys func() ([]age.Identity, error)) (io.Reader, error) {
	buffered := bufio.NewReader(stored)
	if start, _ := buffered.Peek(len(ageHeader)); string(start) != ageHeader {
		return buffered, nil
	}
	identities, err := privateKeys()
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
	if dir == "" {
		return nil, identityError("identitySecretName is not set")
	}
	names, err := disk.Entries(dir)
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
