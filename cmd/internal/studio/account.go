package studio

import (
	"context"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
)

// strangerKey marks the context of a connection that another account on this machine has made.
type strangerKey struct{}

// markStranger is an http.Server's ConnContext. Loopback is open to every account, but the user's files must not be.
// Root could read those anyway, and runs port forwarders.
func markStranger(ctx context.Context, conn net.Conn) context.Context {
	stranger := slices.ContainsFunc(peerAccounts(conn), func(uid int) bool { return uid != 0 && uid != os.Getuid() })
	return context.WithValue(ctx, strangerKey{}, stranger)
}

// peerAccounts returns the owners of the sockets at a connection's far end. Only Linux tells; elsewhere there are none.
func peerAccounts(conn net.Conn) (uids []int) {
	const localColumn, remoteColumn, uidColumn = 1, 2, 7 // see proc_net(5)
	port := func(address net.Addr) string { return fmt.Sprintf(":%04X", address.(*net.TCPAddr).Port) }
	theirs, ours := port(conn.RemoteAddr()), port(conn.LocalAddr())
	for _, path := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		table, _ := os.ReadFile(path)
		for row := range strings.Lines(string(table)) {
			columns := strings.Fields(row)
			if len(columns) > uidColumn && strings.HasSuffix(columns[localColumn], theirs) && strings.HasSuffix(columns[remoteColumn], ours) {
				uid, _ := strconv.Atoi(columns[uidColumn])
				uids = append(uids, uid)
			}
		}
	}
	return uids
}
