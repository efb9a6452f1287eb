package service

import (
	"fmt"
	"net/http"
)

// Code names a reason for refusing a request.
type Code string

// The reasons.
const (
	Invalid      Code = "invalid"
	Unauthorized Code = "unauthorized"
	Forbidden    Code = "forbidden"
	NoSigner     Code = "no_signer"
	Enrolled     Code = "enrolled"
	TwoStyles    Code = "two_styles"
	Replay       Code = "replay"
	TooLarge     Code = "too_large"
	Locked       Code = "locked"
	Internal     Code = "internal"
	Busy         Code = "busy"
)

func (c Code) status() int {
	switch c {
	case Invalid:
		return http.StatusBadRequest
	case Unauthorized:
		return http.StatusUnauthorized
	case Forbidden:
		return http.StatusForbidden
	case NoSigner:
		return http.StatusNotFound
	case Enrolled, TwoStyles, Replay:
		return http.StatusConflict
	case TooLarge:
		return http.StatusRequestEntityTooLarge
	case Locked:
		return http.StatusTooManyRequests
	case Busy:
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// Refusal is the body of every answer but a success.
type Refusal struct {
	Code       Code   `json:"code"`
	Message    string `json:"message"`
	RetryAfter int    `json:"retryAfter,omitempty"` // seconds
}

func (r *Refusal) Error() string { return r.Message }

func (c Code) errorf(format string, args ...any) *Refusal {
	return &Refusal{Code: c, Message: fmt.Sprintf(format, args...)}
}

func tooLarge() *Refusal {
	return TooLarge.errorf("the request is over the limit of %d MB; send fewer signatures, or crop the pictures", MaxBodyBytes>>20)
}
