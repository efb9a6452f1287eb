package studio

import (
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"sync"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
)

// keptUndos bounds the memory that deleted things take.
const keptUndos = 200

// undos holds the ways back from the latest changes. They are in memory, so what is deleted leaves the disk at once.
type undos struct {
	sync.Mutex
	kept []keptUndo
}

type keptUndo struct {
	token string
	undo  workspace.Undo
}

// changed is the answer to a change, or a part of it.
type changed struct {
	Undo string `json:"undo"`
}

// undoable returns the answer to a change that the workspace has made or refused.
func (a api) undoable(undo workspace.Undo, err error) (changed, error) {
	if err != nil {
		return changed{}, err
	}
	a.undos.Lock()
	defer a.undos.Unlock()
	token := rand.Text()
	a.undos.kept = append(a.undos.kept, keptUndo{token, undo})
	if len(a.undos.kept) > keptUndos {
		a.undos.kept = slices.Delete(a.undos.kept, 0, 1)
	}
	return changed{token}, nil
}

func (a api) undo(r *http.Request) (any, error) {
	a.undos.Lock()
	defer a.undos.Unlock()
	at := slices.IndexFunc(a.undos.kept, func(k keptUndo) bool { return k.token == r.PathValue("token") })
	if at < 0 {
		return nil, errors.New("that can no longer be undone: it is too long ago, or the studio has been restarted")
	}
	if err := a.undos.kept[at].undo(); err != nil {
		return nil, err
	}
	a.undos.kept[at].undo = func() error { return nil } // the page asks again if the answer is lost
	return nil, nil
}
