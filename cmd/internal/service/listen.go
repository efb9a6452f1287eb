package service

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

// DefaultAddress is where a service listens unless told otherwise.
const DefaultAddress = "127.0.0.1:8750"

const (
	headerTimeout   = 10 * time.Second
	readTimeout     = time.Minute
	answerTimeout   = 2 * time.Minute
	shutdownTimeout = 25 * time.Second // within the 30 that process managers commonly allow
)

// Endpoint is where and how a service listens.
type Endpoint struct {
	Address           string // HOST:PORT
	CertFile, KeyFile string // PEM; required off loopback
}

// IsLoopback reports whether a host can only be this machine. It trusts no name but localhost.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// check returns the address to bind.
func (e Endpoint) check() (string, error) {
	host, port, err := net.SplitHostPort(e.Address)
	switch {
	case err != nil:
		return "", fmt.Errorf("%w; give HOST:PORT, such as %s", err, DefaultAddress)
	case (e.CertFile == "") != (e.KeyFile == ""):
		return "", errors.New("TLS needs a certificate and its key; give both --tls-cert and --tls-key")
	case e.CertFile == "" && !IsLoopback(host):
		return "", fmt.Errorf("%s is open to the network, where signatures and tokens need TLS; give --tls-cert and --tls-key, or listen on 127.0.0.1", e.Address)
	case strings.EqualFold(host, "localhost"):
		host = "127.0.0.1" // whatever the resolver would say
	}
	return net.JoinHostPort(host, port), nil
}

// Listen returns a listener and its URL. It refuses to leave loopback without TLS.
func (e Endpoint) Listen() (net.Listener, string, error) {
	address, err := e.check()
	if err != nil {
		return nil, "", err
	}
	var certificate tls.Certificate
	if e.CertFile != "" {
		if certificate, err = tls.LoadX509KeyPair(e.CertFile, e.KeyFile); err != nil {
			return nil, "", fmt.Errorf("%w; give a PEM certificate as --tls-cert, and its key as --tls-key", err)
		}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, "", fmt.Errorf("%w; give another --addr", err)
	}
	if e.CertFile == "" {
		return listener, "http://" + listener.Addr().String(), nil
	}
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}}), "https://" + listener.Addr().String(), nil
}

// Serve answers requests until the context ends, and then finishes those in hand.
func (s *Service) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.Handler(), MaxHeaderBytes: 32 << 10, ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, WriteTimeout: answerTimeout, IdleTimeout: answerTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if server.Shutdown(patience) != nil {
		return errors.Join(fmt.Errorf("requests were still open after %s, and were cut off", shutdownTimeout), server.Close())
	}
	return nil
}
