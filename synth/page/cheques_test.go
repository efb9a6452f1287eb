package page

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
)

// TestRealChequesCanBeFilled writes on five specimen cheques, in the boxes that come with them.
// To look at the results, add -artifacts.
func TestRealChequesCanBeFilled(t *testing.T) {
	values := map[string]string{
		"date": "17/07/2027", "payee": "Harbour Lights Sailing Club", "amount": "1,250.70",
		"amount_words": "Twelve hundred fifty and 70/100", "signature": "Ann Lee",
	}
	for number := 1; number <= 5; number++ {
		stem := corpora.Path(t, "cheques", fmt.Sprint("c", number))
		var boxes map[string][4]int
		if err := json.Unmarshal(must(os.ReadFile(stem+".json")), &boxes); err != nil {
			t.Fatal(err)
		}
		toml := "background = 'cheque.jpg'\nwidth = 165\nunits = 'px'\n"
		for _, name := range []string{"date", "payee", "amount_words", "amount", "signature"} {
			box, ok := boxes[name]
			keys := map[string]string{"amount": "align = 'centre'", "signature": "kind = 'signature'"}[name]
			switch {
			case !ok:
				continue
			case number == 1 && name == "date":
				keys = "kind = 'comb'\ncells = 8\nomit = '/'"
				box[1], box[3] = 22, 48 // the corpus's box takes in the paper above the cells
			case keys == "":
				keys = "kind = 'line'"
				box[3] -= 8 // and a little below each line
			}
			toml += fmt.Sprintf("[[field]]\nname = %q\nbox = [%d, %d, %d, %d]\n%s\n", name, box[0], box[1], box[2], box[3], keys)
		}
		form := must(formOf(toml, map[string][]byte{"cheque.jpg": must(os.ReadFile(stem + ".jpg"))}))
		page := must(filledPages(form, model.Random(uint64(number)), 1, values))[0]
		checkFields(t, page)
		for _, field := range page.Fields {
			if field.InkBox.Empty() || field.XHeight > 0 && field.XHeight < 1.2 {
				t.Errorf("cheque %d: %s is blank or tiny: %+v", number, field.Name, field)
			}
		}
		if width, height := page.Pixels(); len(page.Fields) != len(boxes) || image.Pt(width, height) != page.Paper.Picture.Pixels() {
			t.Errorf("cheque %d has %d fields on %d by %d pixels", number, len(page.Fields), width, height)
		}
		for _, format := range []render.Format{render.PNG, render.PDF} {
			if err := page.Save(filepath.Join(t.ArtifactDir(), fmt.Sprint("cheque", number, format.Extension()))); err != nil {
				t.Error(err)
			}
		}
	}
}
