package studio

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/ductus/ductus/cmd/internal/selfsigned"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
)

// DefaultAddr leaves the host to Listen. Its port is fixed because a browser keeps unsent strokes by address.
const DefaultAddr = ":7310"

// Options say where a studio keeps its files and who may reach it.
type Options struct {
	Dir    string // empty for workspace.DefaultDir
	Addr   string // HOST:PORT; without a host, loopback, or with Tablet the machine's address on its network
	Tablet bool   // allow any host, behind TLS and a token
}

// Server is a studio that is listening.
type Server struct {
	URL string // to open, with the token if there is one
	Dir string

	store    *workspace.Workspace
	listener net.Listener
	handler  http.Handler
}

// Listen opens the workspace and the port. Serve closes both.
func Listen(options Options) (_ *Server, err error) {
	host, port, err := resolve(options)
	if err != nil {
		return nil, err
	}
	if options.Dir == "" {
		if options.Dir, err = workspace.DefaultDir(); err != nil {
			return nil, fmt.Errorf("%w; name a folder for your samples with --dir", err)
		}
	}
	link, gate := url.URL{Scheme: "http", Path: "/"}, guard{host: host}
	var certificate tls.Certificate
	if options.Tablet {
		// Besides privacy, TLS makes the page a secure context, to which browsers give the pen's full rate.
		if certificate, err = selfsigned.New(host); err != nil {
			return nil, err
		}
		gate.token = rand.Text()
		link.Scheme, link.RawQuery = "https", "token="+gate.token
	}
	store, err := workspace.Open(options.Dir)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%w; choose another with --addr, such as :7311", err), store.Close())
	}
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	if options.Tablet {
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}})
	}
	link.Host, gate.next = net.JoinHostPort(host, port), routes(store)
	return &Server{link.String(), options.Dir, store, listener, gate}, nil
}

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context) error {
	defer s.store.Close()
	server := &http.Server{
		Handler: s.handler, ConnContext: markStranger, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: log.New(io.Discard, "", 0), // browsers break off a handshake for each new certificate
	}
	// Every change is on disk before it is answered, so nothing needs time to finish.
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// resolve returns where to listen.
func resolve(options Options) (host, port string, err error) {
	host, port, err = net.SplitHostPort(cmp.Or(options.Addr, DefaultAddr))
	switch {
	case err != nil:
		err = fmt.Errorf("%q is not HOST:PORT; give an address such as 127.0.0.1:7310", options.Addr)
	case options.Tablet && (host == "" || net.ParseIP(host).IsUnspecified()):
		host, err = networkAddress()
	case host == "":
		host = "127.0.0.1"
	case !options.Tablet && !isLoopback(host):
		err = fmt.Errorf("at %s, anyone on the network could read your samples; add --tablet, which guards the studio with a token", host)
	}
	return host, port, err
}

// networkAddress returns the machine's first private IPv4 address that is not a tunnel's.
func networkAddress() (string, error) {
	adapters, err := net.Interfaces()
	if err != nil {
		return "", err
	}
	for _, adapter := range adapters {
		if adapter.Flags&(net.FlagRunning|net.FlagPointToPoint) != net.FlagRunning {
			continue
		}
		addresses, _ := adapter.Addrs() // an adapter that cannot say has none to offer
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsPrivate() {
				return network.IP.String(), nil
			}
		}
	}
	return "", errors.New("this machine is on no private network; join the tablet's Wi-Fi, or give its address with --addr")
}
