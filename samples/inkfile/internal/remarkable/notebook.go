package remarkable

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Notebook is what a document's .content file says about its pages.
type Notebook struct {
	Pages     []string // the names of their files, in order
	Landscape bool
}

// listedPage is a page as software 3 lists it. Deleted ones stay in the list.
type listedPage struct {
	ID      string
	Idx     struct{ Value string } // pages sort by it
	Deleted struct{ Value int }
}

// ReadNotebook reads a .content file.
func ReadNotebook(data []byte) (Notebook, error) {
	const mostBytes = 16 << 20
	var content struct {
		Orientation string
		PageCount   int
		Pages       []string
		CPages      struct{ Pages []listedPage }
	}
	if err := json.Unmarshal(data[:min(len(data), mostBytes)], &content); err != nil {
		return Notebook{}, fmt.Errorf("its list of pages is damaged (%w); export it again", err)
	}
	notebook := Notebook{Landscape: content.Orientation == "landscape"}
	slices.SortStableFunc(content.CPages.Pages, func(a, b listedPage) int { return cmp.Compare(a.Idx.Value, b.Idx.Value) })
	for _, page := range content.CPages.Pages {
		if page.Deleted.Value == 0 {
			notebook.Pages = append(notebook.Pages, page.ID)
		}
	}
	if content.CPages.Pages == nil {
		notebook.Pages = content.Pages
	}
	if content.CPages.Pages == nil && content.Pages == nil { // the earliest have only a count
		notebook.Pages = make([]string, max(0, min(content.PageCount, 10_000)))
	}
	return notebook, nil
}
