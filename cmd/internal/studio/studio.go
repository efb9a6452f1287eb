// Package studio is the page at which a person captures their hand, reviews it, writes in it and tries signatures.
package studio

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/ductus/ductus/cmd/internal/pad"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/merge"
)

//go:embed web
var web embed.FS

// api answers the page's requests. Its routes are private to the page, and none takes a path on the server.
type api struct {
	store *workspace.Workspace
	*memory
}

// memory is what the server keeps between requests, outside the workspace.
type memory struct {
	undos     undos
	photos    latest[*readPages]
	backdrops latest[[]*render.Backdrop]
	rows      latest[*merge.Merge]
}

// routes returns the page and its API, without guards.
func routes(store *workspace.Workspace) http.Handler {
	mux, a := http.NewServeMux(), api{store, new(memory)}
	page, _ := fs.Sub(web, "web")
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET "+pad.Prefix, pad.Handler())
	hands, signers := owners{a, workspace.Hands}, owners{a, workspace.Signers}
	for pattern, answer := range map[string]endpoint{
		"GET /api/catalogue":            a.catalogue,
		"GET /api/roster":               a.roster,
		"POST /api/undo/{token}":        a.undo,
		"GET /api/notes/{kind}":         a.note,
		"PUT /api/notes/{kind}":         a.saveNote,
		"GET /api/notes/{kind}/{owner}": a.note,
		"PUT /api/notes/{kind}/{owner}": a.saveNote,

		"POST /api/uploads": a.keepUploads,

		"GET /api/prompt-sheet":       promptSheet,
		"POST /api/photo/pages":       a.photoPages,
		"POST /api/photo/line":        a.markedLine,
		"POST /api/hands/{id}/photos": a.learnPhotos,

		"POST /api/form/sheet":             a.blankSheet,
		"POST /api/form/preview":           a.formPreview,
		"POST /api/form/columns":           a.columns,
		"POST /api/form/open":              a.openLayout,
		"POST /api/form/layout":            layoutFile,
		"POST /api/form/download/{format}": a.formDownload,
		"POST /api/font/{format}":          a.fontFile,
		"POST /api/training-set":           a.trainingSet,

		"POST /api/hands":              hands.create,
		"PUT /api/hands/{id}/name":     hands.rename,
		"DELETE /api/hands/{id}":       hands.delete,
		"POST /api/hand-files":         a.adoptHand,
		"GET /api/hands/{id}":          a.progress,
		"GET /api/hands/{id}/hand":     a.handFile,
		"GET /api/hands/{id}/samples":  a.samplesFile,
		"POST /api/hands/{id}/samples": a.addSample,
		"POST /api/hands/{id}/files":   a.importFiles,

		"GET /api/hands/{id}/cuts":                   a.cuts,
		"POST /api/hands/{id}/samples/{sample}/cuts": a.recut,
		"PUT /api/hands/{id}/samples/{sample}":       a.correct,
		"DELETE /api/hands/{id}/samples/{sample}":    a.correct,
		"GET /api/hands/{id}/examples":               a.examples,
		"DELETE /api/hands/{id}/examples/{example}":  a.dropExample,

		"GET /api/nameplate":          a.nameplate,
		"GET /api/style":              a.style,
		"POST /api/text":              readText,
		"POST /api/preview":           a.preview,
		"POST /api/page-count":        a.pageCount,
		"POST /api/download/{format}": a.download,

		"POST /api/signers":                               signers.create,
		"PUT /api/signers/{id}/name":                      signers.rename,
		"DELETE /api/signers/{id}":                        signers.delete,
		"GET /api/signers/{id}":                           a.enrolment,
		"GET /api/signers/{id}/template":                  a.templateFile,
		"POST /api/signers/{id}/references":               a.enroll,
		"DELETE /api/signers/{id}/references/{reference}": a.removeReference,
		"POST /api/signers/{id}/verify":                   a.verify,
		"POST /api/signers/{id}/attacks":                  a.attacks,
		"POST /api/signature-files/{format}":              signatureFiles,
		"POST /api/picture":                               showPicture,
	} {
		mux.Handle(pattern, answer)
	}
	return mux
}
