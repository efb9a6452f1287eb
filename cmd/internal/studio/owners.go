package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

func (a api) roster(*http.Request) (any, error) { return a.store.Roster() }

func (a api) note(r *http.Request) (any, error) {
	return a.store.Note(r.PathValue("kind"), r.PathValue("owner"))
}

func (a api) saveNote(r *http.Request) (any, error) {
	note, err := readJSON[workspace.Note](r)
	if err != nil {
		return nil, err
	}
	note, saved, err := a.store.SaveNote(r.PathValue("kind"), r.PathValue("owner"), note)
	if saved {
		note.Value = nil // the page has it
	}
	return struct {
		workspace.Note
		Saved bool `json:"saved"`
	}{note, saved}, err
}

// owners answers for what hands and signers have in common.
type owners struct {
	api
	kind workspace.Kind
}

func (o owners) create(r *http.Request) (any, error) {
	name, err := readJSON[string](r)
	if err != nil {
		return nil, err
	}
	return o.store.Create(o.kind, name)
}

func (o owners) rename(r *http.Request) (any, error) {
	name, err := readJSON[string](r)
	if err != nil {
		return nil, err
	}
	return o.undoable(o.store.Rename(o.kind, r.PathValue("id"), name))
}

func (o owners) delete(r *http.Request) (any, error) {
	return o.undoable(o.store.Delete(o.kind, r.PathValue("id")))
}

// adoptHand answers with the hand that a hand file has become.
func (a api) adoptHand(r *http.Request) (any, error) {
	file, err := readFile(r)
	if err != nil {
		return nil, err
	}
	owner, undo, err := a.store.Adopt(strings.TrimSuffix(file.name, path.Ext(file.name)), file.data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.name, err)
	}
	change, err := a.undoable(undo, nil)
	return struct {
		workspace.Owner
		changed
	}{owner, change}, err
}

func (a api) handFile(r *http.Request) (any, error) {
	hand, err := a.store.Hand(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return attach(hand.Name+".hand", "application/octet-stream", hand.Encode)
}

func (a api) samplesFile(r *http.Request) (any, error) {
	name, _ := a.store.Name(workspace.Hands, r.PathValue("id")) // its error is that of Samples too
	inks, err := a.store.Samples(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if len(inks) == 0 {
		return nil, errors.New("there are no samples yet; write some words first")
	}
	return attach(name+".jsonl", render.JSONL.MediaType(), func(w io.Writer) error { return samples.WriteJSONL(w, inks...) })
}
