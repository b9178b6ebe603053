package snapshot

import (
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"golang.org/x/text/encoding/unicode"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
)

func newKey(t *testing.T) (public, private string) {
	t.Helper()
	identity, err := age.GenerateX25519Identity()
	ht.Must(t, err)
	return identity.Recipient().String(), identity.String()
}

// takeEncrypted returns the file of a snapshot that is several of age's chunks long.
func takeEncrypted(t *testing.T, publicKeys ...string) (file, database string) {
	t.Helper()
	source, config := inPod(t), backupOf("demo")
	pages := make([]byte, 200<<10)
	rand.Read(pages)
	source.List, config.EncryptTo = objects{keyspace.FirstObject: string(pages)}.list, publicKeys
	_, err := source.Take(t.Context(), claim, config, noon)
	ht.Must(t, err)
	return list(t, "claim/*/*")[0], string(pages)
}

// restoreWith returns the result of a restore whose Secret has these entries.
func restoreWith(t *testing.T, secret map[string]string) result {
	config := restoreOf("latest")
	if secret != nil {
		config.IdentityDir = ht.Dir(t, secret)
	}
	return outcome(t, config)
}

func TestAnyOneOfTheKeysRestoresHoweverItWasSaved(t *testing.T) {
	firstPublic, first := newKey(t)
	secondPublic, second := newKey(t)
	_, other := newKey(t)
	file, database := takeEncrypted(t, firstPublic, secondPublic)
	ht.Equal(t, file, "claim/f1/20270105T120000Z_demo.tar.gz.age")
	ht.Equal(t, strings.HasPrefix(ht.Read(t, file), ageHeader), true)

	keygen := "# created: 2027-01-05T12:00:00Z\n# public key: " + firstPublic + "\n" + first + "\n"
	powerShell, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(keygen)
	ht.Must(t, err)
	for name, secret := range map[string]map[string]string{
		"by age-keygen":       {"key.txt": keygen},
		"by Notepad":          {"key.txt": "\ufeff" + strings.ReplaceAll(keygen, "\n", "\r\n")},
		"by PowerShell":       {"key.txt": powerShell},
		"pasted":              {"identity": "  " + second + " "},
		"among other entries": {"old": other, "new": second, "AWS_ACCESS_KEY_ID": "id"},
	} {
		got := restoreWith(t, secret)
		ht.Equal(t, []any{name, got.Error, got.Objects[keyspace.FirstObject] == database}, []any{name, "", true})
	}
}

func TestAPostQuantumKeyRestores(t *testing.T) {
	identity, err := age.GenerateHybridIdentity()
	ht.Must(t, err)
	takeEncrypted(t, identity.Recipient().String())
	ht.Equal(t, restoreWith(t, map[string]string{"key": identity.String()}).Error, "")
}

func TestAWrongKeyOrDamageStopsARestore(t *testing.T) {
	public, private := newKey(t)
	_, other := newKey(t)
	file, _ := takeEncrypted(t, public)
	good, right := ht.Read(t, file), map[string]string{"key": private}
	flipped := func(at int) string { return good[:at] + string([]byte{good[at] ^ 1}) + good[at+1:] }
	// The header and a nonce come before the chunks, of which each has a tag.
	firstChunk := strings.Index(good, "\n--- ") + len("\n--- \n") + 43 + 16

	for _, c := range []struct {
		content string
		secret  map[string]string
		want    string
	}{
		{good, nil, "is encrypted, and identitySecretName is not set"},
		{good, map[string]string{"key": other}, "holds none of the private keys that open it"},
		{good, map[string]string{"key": public}, "holds no age private key"},
		{good, map[string]string{"key": private[:50]}, "cut short or mistyped"},
		{flipped(len(good) / 2), right, "is damaged"},
		{flipped(len(good) - 1), right, "is damaged"},
		{good[:len(good)-1], right, "is damaged"},
		{good[:firstChunk+64<<10+16], right, "is damaged"},
		{good[:40], right, "is damaged"},
		{good + "more", right, "is damaged"},
		{"", right, "is damaged"},
	} {
		ht.Write(t, file, c.content)
		complaint := restoreWith(t, c.secret).Error
		ht.Contains(t, complaint, c.want)
		ht.Equal(t, strings.Contains(complaint, private[16:40]), false)
	}
}

func TestSnapshotsFromBeforeEncryptionCountAndRestore(t *testing.T) {
	public, private := newKey(t)
	source, config := inPod(t), backupOf("demo")
	for hour, keys := range [][]string{nil, {public}, nil, {public}} {
		config.EncryptTo = keys
		_, err := source.Take(t.Context(), claim, config, noon.Add(time.Duration(hour)*time.Hour))
		ht.Must(t, err)
	}
	ht.Equal(t, list(t, "claim/*/*"), []string{"claim/f1/20270105T140000Z_demo.tar.gz", "claim/f1/20270105T150000Z_demo.tar.gz.age"})
	for wanted, want := range map[string]string{"latest": "f1/20270105T150000Z_demo.tar.gz.age", "f1/20270105T140000Z_demo.tar.gz": "f1/20270105T140000Z_demo.tar.gz"} {
		restore := restoreOf(wanted)
		restore.IdentityDir = ht.Dir(t, map[string]string{"key": private})
		ht.Equal(t, outcome(t, restore).Path, want)
	}
}
