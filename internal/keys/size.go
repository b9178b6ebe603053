package keys

import (
	"crypto/rsa"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// Entries are bounded because the time to check and use an RSA key grows with the cube of its
// length, and because a CA's certificate is copied into many objects.
const (
	maxEntryBytes = 64 << 10
	maxRSABits    = 8192

	// maxKeyBytes is what a key of maxRSABits takes in DER, with room to spare.
	maxKeyBytes = 5 << 10
)

// checkSize refuses an entry of a key Secret that would be slow to parse or to sign with.
func checkSize(entry string, content []byte) error {
	if len(content) > maxEntryBytes {
		return fmt.Errorf("%s is %d KiB, and the limit is %d KiB", entry, len(content)>>10, maxEntryBytes>>10)
	}
	if strings.HasSuffix(entry, ".key") && isSlowKey(content) {
		return fmt.Errorf("%s is larger than an RSA key of %d bits, which is the limit", entry, maxRSABits)
	}
	return nil
}

func isSlowKey(content []byte) bool {
	if len(firstBlock(content, "PRIVATE KEY")) > maxKeyBytes {
		return true
	}
	key, isRSA := parseKey(content).(*rsa.PrivateKey)
	if !isRSA || key.N.BitLen() <= maxRSABits/2 {
		return false
	}
	// Signing is several times slower unless the key has two factors of half its length.
	return len(key.Primes) != 2 || slices.ContainsFunc(key.Primes, func(p *big.Int) bool { return p.BitLen() > maxRSABits/2 })
}
