package store

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
)

// saltBytes makes a signer's salt spill into an overflow page. SQLite can leave stray copies of the rows that it moves
// between pages, but it never moves an overflow page, and zeroes it on deletion. With the salt gone, no stray copy of
// the signer's data can be decrypted.
const saltBytes = pageSize

// purpose is authenticated with each sealed value, so that one kind cannot stand in for another.
type purpose string

const (
	forTemplate    purpose = "template"
	forFingerprint purpose = "fingerprint"
)

// masterKey is the content of the key file.
type masterKey []byte

// digest tells the right key from a wrong one, and reveals neither.
func (k masterKey) digest() []byte {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte("ductus key check"))
	return mac.Sum(nil)
}

// sealer encrypts with AES-256-GCM, under a key that is derived from the signer's name: rows that are renamed, or moved
// to another signer, do not open.
type sealer struct {
	name string
	aead cipher.AEAD
}

func (k masterKey) sealer(name string, salt []byte) (sealer, error) {
	key, err := hkdf.Key(sha256.New, k, salt, "ductus signer "+name, 32)
	if err != nil {
		return sealer{}, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return sealer{}, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return sealer{name, aead}, err
}

func (s sealer) seal(use purpose, plain []byte) []byte {
	return s.aead.Seal(nil, nil, plain, []byte(use))
}

// open decrypts in place.
func (s sealer) open(use purpose, sealed []byte) ([]byte, error) {
	plain, err := s.aead.Open(sealed[:0], nil, sealed, []byte(use))
	if err != nil {
		return nil, fmt.Errorf("a %s of %q is damaged, or is another signer's; restore a backup, or delete the signer and enrol again", use, s.name)
	}
	return plain, nil
}
