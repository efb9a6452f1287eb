package service

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/cmd/internal/service/secret"
)

// Role is what a token allows. Neither role includes the other.
type Role string

// The roles.
const (
	Enroller Role = "enroll" // enrols, lists, unlocks and deletes signers, and reads the audit log
	Verifier Role = "verify" // asks for decisions
)

// TokenFile returns the path of the role's token in a service's folder.
func (r Role) TokenFile(dir string) string { return filepath.Join(dir, string(r)+".token") }

// tokens is keyed by digest, so that the time of a look-up says nothing about a token.
type tokens map[[sha256.Size]byte]Role

func loadTokens(dir string) (tokens, error) {
	all := tokens{}
	for _, role := range []Role{Enroller, Verifier} {
		token, err := secret.Ensure(role.TokenFile(dir))
		if err != nil {
			return nil, err
		}
		digest := sha256.Sum256([]byte(token))
		if other, taken := all[digest]; taken {
			return nil, fmt.Errorf("%s and %s hold the same token; delete one, and a new one is made", other.TokenFile(dir), role.TokenFile(dir))
		}
		all[digest] = role
	}
	return all, nil
}

// admit returns the role of a request's token, which must be the wanted one unless that is empty.
func (t tokens) admit(request *http.Request, wanted Role) (Role, error) {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	role, known := t[sha256.Sum256([]byte(strings.TrimSpace(token)))]
	switch {
	case !known || !strings.EqualFold(scheme, "Bearer"):
		return "", Unauthorized.errorf("the token is missing, or is not this server's; use the content of its enroll.token or verify.token")
	case wanted != "" && role != wanted:
		return "", Forbidden.errorf("the %s token does not allow this; use the content of %s.token", role, wanted)
	}
	return role, nil
}
