// Package studio is the page at which a person captures their hand, reviews it, writes in it and tries signatures.
package studio

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/ductus/ductus/cmd/internal/pad"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
)

//go:embed web
var web embed.FS

// api answers the page's requests. Its routes are private to the page, and none takes a path on the server.
type api struct{ store *workspace.Workspace }

// routes returns the page and its API, without guards.
func routes(store *workspace.Workspace) http.Handler {
	mux, a := http.NewServeMux(), api{store}
	page, _ := fs.Sub(web, "web")
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET "+pad.Prefix, pad.Handler())
	for pattern, answer := range map[string]endpoint{
		"GET /api/catalogue":           a.catalogue,
		"GET /api/check-name":          checkName,
		"GET /api/drafts/{pad}/{name}": a.draft,
		"PUT /api/drafts/{pad}/{name}": a.saveDraft,

		"GET /api/hands":                        a.hands,
		"GET /api/hands/{name}":                 a.progress,
		"DELETE /api/hands/{name}":              a.deleteHand,
		"GET /api/hands/{name}/hand":            a.handFile,
		"GET /api/hands/{name}/samples":         a.samplesFile,
		"POST /api/hands/{name}/samples":        a.addSample,
		"POST /api/hands/{name}/files":          a.addFiles,
		"GET /api/hands/{name}/cuts":            a.cuts,
		"PUT /api/hands/{name}/samples/{id}":    a.correct,
		"DELETE /api/hands/{name}/samples/{id}": a.removeSample,

		"POST /api/preview":           a.preview,
		"POST /api/download/{format}": a.download,

		"GET /api/signers":                              a.signers,
		"GET /api/signers/{name}":                       a.enrolment,
		"DELETE /api/signers/{name}":                    a.deleteSigner,
		"GET /api/signers/{name}/template":              a.templateFile,
		"POST /api/signers/{name}/references":           a.enroll,
		"DELETE /api/signers/{name}/references/{index}": a.removeReference,
		"POST /api/signers/{name}/verify":               a.verify,
		"POST /api/signers/{name}/attacks":              a.attacks,
	} {
		mux.Handle(pattern, answer)
	}
	return mux
}

func checkName(r *http.Request) (any, error) {
	return nil, workspace.CheckName(r.URL.Query().Get("name"))
}
