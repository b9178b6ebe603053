package keys

import "testing"

// If the derivation changes, stored Secrets and snapshots can no longer be decrypted.
func TestTheKeyForSecretsIsDerivedAsItAlwaysWas(t *testing.T) {
	const want = `{"kind":"EncryptionConfiguration","apiVersion":"apiserver.config.k8s.io/v1","resources":[{"resources":["secrets"],"providers":[` +
		`{"secretbox":{"keys":[{"name":"iqcvtwfo-3","secret":"3/BpmH3CzbnQ4Miieszql7CddQ3yHQbzrYwHROWoU3I="}]}},{"identity":{}}]}]}`
	for _, token := range []string{"0123456789abcdef0123456789abcdef", "0123456789abcdef0123456789abcdef\n"} {
		keys := &Keys{Data: map[string][]byte{ServerToken: []byte(token)}}
		if got := encryptionConfig([]EncryptionKey{keys.EncryptionKey(3)}); string(got) != want {
			t.Errorf("got %s", got)
		}
	}
}
