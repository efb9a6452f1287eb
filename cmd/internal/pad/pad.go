// Package pad holds what every Ductus web page shares: the pen pad, the base stylesheet and the icon.
package pad

import (
	"embed"
	"net/http"
)

// Prefix is the path at which pages expect Handler. A module two folders below internal imports
// "../../pad/pad.js", which names the same file in the browser and for the type checker.
const Prefix = "/pad/"

//go:embed *.js base.css icon.svg
var files embed.FS

// Handler serves the shared files under Prefix.
func Handler() http.Handler { return http.StripPrefix(Prefix, http.FileServerFS(files)) }

// Protect sets the headers that keep a page to its own files, and out of frames and caches.
func Protect(header http.Header) {
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "+
		"img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}
