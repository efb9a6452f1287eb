// Package corpus finds the signers of a signature corpus, and their genuine and forged files.
package corpus

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Signer lists one person's files. Both lists are in natural order, in which 2 comes before 10.
type Signer struct {
	Name            string
	Genuine, Forged []string
}

// svcGenuine is the number of each SVC2004 signer's files that are genuine; the rest are forged.
const svcGenuine = 20

type patterns struct{ svc, cedar, bhsig, digits *regexp.Regexp }

var naming = sync.OnceValue(func() patterns {
	return patterns{
		svc:    regexp.MustCompile(`^(u(?:ser)?\d+)[s_](\d+)\.txt$`),
		cedar:  regexp.MustCompile(`^(original|forgeries)_(\d+)_\d+\.\w+$`),
		bhsig:  regexp.MustCompile(`^([bh])-s-0*(\d+)-([gf])-\d+\.\w+$`),
		digits: regexp.MustCompile(`\d+`),
	}
})

// Find returns the signers under root that have a genuine file, in natural order. At any depth it knows
// SIGNER/genuine/* and SIGNER/forged/*, and the file names of SVC2004 (U1S21.TXT), CEDAR (original_1_1.png,
// forgeries_1_1.png) and BHSig260 (H-S-1-G-01.tif). Other files are passed over.
func Find(root string) ([]Signer, error) {
	if info, err := os.Stat(root); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; give the corpus's folder", root)
	}
	files, err := list(os.DirFS(root), ".", 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", root, err)
	}
	sortNaturally(files)
	signers := map[string]Signer{}
	for _, file := range files {
		name, genuine := classify(file)
		if name == "" {
			continue
		}
		signer := signers[name]
		signer.Name = name
		if full := filepath.Join(root, filepath.FromSlash(file)); genuine {
			signer.Genuine = append(signer.Genuine, full)
		} else {
			signer.Forged = append(signer.Forged, full)
		}
		signers[name] = signer
	}
	var found []Signer
	names := slices.Collect(maps.Keys(signers))
	sortNaturally(names)
	for _, name := range names {
		if len(signers[name].Genuine) > 0 {
			found = append(found, signers[name])
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s holds no signers; arrange it as SIGNER/genuine/* and SIGNER/forged/*, or keep the file names of SVC2004, CEDAR or BHSig260", root)
	}
	return found, nil
}

// list is a walk that follows links, from which subsets of corpora are often made. The depth limit ends loops.
func list(root fs.FS, folder string, depth int) ([]string, error) {
	const maxDepth = 6
	entries, err := fs.ReadDir(root, folder)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"thumbs.db", "desktop.ini"}, strings.ToLower(entry.Name())) {
			continue
		}
		info, err := fs.Stat(root, name)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, name)
		} else if depth < maxDepth {
			inner, err := list(root, name, depth+1)
			if err != nil {
				return nil, err
			}
			files = append(files, inner...)
		}
	}
	return files, nil
}

// classify returns the signer of a file, or "" if its path does not tell.
func classify(file string) (signer string, genuine bool) {
	folder := path.Dir(file)
	base := strings.ToLower(path.Base(file))
	if match := naming().cedar.FindStringSubmatch(base); match != nil {
		return match[2], match[1] == "original"
	}
	if match := naming().bhsig.FindStringSubmatch(base); match != nil {
		return strings.ToUpper(match[1]) + "-" + match[2], match[3] == "g"
	}
	if role := strings.ToLower(path.Base(folder)); role == "genuine" || role == "forged" {
		return path.Dir(folder), role == "genuine"
	}
	if match := naming().svc.FindStringSubmatch(base); match != nil {
		number, _ := strconv.Atoi(match[2])
		return path.Join(folder, strings.ToUpper(match[1])), number <= svcGenuine
	}
	return "", false
}

func sortNaturally(names []string) {
	keys := make(map[string]string, len(names))
	for _, name := range names {
		keys[name] = naming().digits.ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a, b)) })
}
