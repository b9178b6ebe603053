package keys

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"time"
)

// A BootstrapToken lets a kubelet ask for its certificate.
type BootstrapToken struct {
	ID, Secret string
	Expires    time.Time // It is zero for a token that never expires.
}

func (t BootstrapToken) String() string { return t.ID + "." + t.Secret }

var tokenAlphabet = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// Derive returns a secret of 52 letters and digits that depends only on a
// permanent token and a purpose. Every replica of the function thus arrives at
// the same one, and nothing more has to be stored.
func (k *Keys) Derive(token, purpose string) string {
	mac := hmac.New(sha256.New, []byte(k.Token(token)))
	mac.Write([]byte(purpose))
	return tokenAlphabet.EncodeToString(mac.Sum(nil))
}

func (k *Keys) bootstrapToken(token, purpose string) BootstrapToken {
	secret := k.Derive(token, purpose)
	return BootstrapToken{ID: secret[:6], Secret: secret[6:22]}
}

// AgentBootstrapToken is the permanent token of agent pods, which may have to
// register anew at any time.
func (k *Keys) AgentBootstrapToken() BootstrapToken { return k.bootstrapToken(AgentToken, "bootstrap") }

// JoinTokens are the tokens for machines outside the host, at one moment.
type JoinTokens struct {
	// Published is the token to hand out. It has at least a third of its lifetime left.
	Published BootstrapToken

	// Accepted are the tokens that the guest must accept. Besides Published, they are the previous
	// token until it expires, and the next one, so that it works from the moment it is published.
	Accepted []BootstrapToken

	// Renewal is when the next token is published.
	Renewal time.Time
}

// JoinTokens returns the join tokens that are valid now. Raising revocations replaces them all.
func (k *Keys) JoinTokens(now time.Time, lifetime time.Duration, revocations int32) JoinTokens {
	series := "join"
	if revocations > 0 {
		series = fmt.Sprintf("join-%d", revocations)
	}
	return k.tokenSeries(series, now, lifetime)
}

// PoolTokens returns the tokens that are valid now for the machines of every machine pool.
func (k *Keys) PoolTokens(now time.Time, lifetime time.Duration) JoinTokens {
	return k.tokenSeries("machine-pools", now, lifetime)
}

func (k *Keys) tokenSeries(series string, now time.Time, lifetime time.Duration) JoinTokens {
	period := lifetime / 3 * 2
	number, start := k.ownPeriod(now, period)
	tokens := JoinTokens{Renewal: start.Add(period)}
	for offset := max(-1, -number); offset <= 1; offset++ {
		token := k.bootstrapToken(ServerToken, fmt.Sprintf("%s/%d/%d", series, lifetime, number+offset))
		token.Expires = start.Add(time.Duration(offset)*period + lifetime)
		if offset == 0 {
			tokens.Published = token
		}
		if token.Expires.After(now) {
			tokens.Accepted = append(tokens.Accepted, token)
		}
	}
	return tokens
}
