package workspace

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const longestName = 50 // characters

// unfit reports whether a character has a meaning in a path on some system.
func unfit(char rune) bool {
	return strings.ContainsRune(`/\:*?"<>|`, char) || !unicode.IsGraphic(char)
}

// listable reports whether a file's name can stand for a hand or a signer.
func listable(name string) bool {
	return name != "" && name[0] != '.' && filepath.IsLocal(name) && filepath.Base(name) == name
}

// cleanName returns the one spelling of a name that a user has typed.
func cleanName(typed string) (string, error) {
	name := norm.NFC.String(strings.Join(strings.Fields(typed), " "))
	if !listable(name) || strings.ContainsFunc(name, unfit) || utf8.RuneCountInString(name) > longestName {
		return "", fmt.Errorf(`“%.60s” cannot be a name; use up to %d characters, without / \ : * ? " < > | or a dot at the start`, typed, longestName)
	}
	return name, nil
}

// Folded returns text as it is compared where case and Unicode form do not count.
func Folded(text string) string { return norm.NFC.String(cases.Fold().String(text)) }

// holder returns the ID of whoever has the name in any case, which on some file systems is one name.
func (w *Workspace) holder(kind Kind, name string) string {
	for id, held := range w.index[kind] {
		if Folded(held) == Folded(name) {
			return id
		}
	}
	return ""
}

// checkFree returns an error if the name is another's than the given owner's.
func (w *Workspace) checkFree(kind Kind, name, owner string) error {
	switch holder := w.holder(kind, name); {
	case holder == "" || holder == owner:
		return nil
	case kind == Signers:
		return fmt.Errorf("“%s” is already enrolled; choose them from the list, or give another name", w.index[kind][holder])
	default:
		return fmt.Errorf("there is already a hand called “%s”; choose it from the list, or give another name", w.index[kind][holder])
	}
}

// freeName returns the name, with a number after it if it is taken.
func (w *Workspace) freeName(kind Kind, name string) string {
	free := name
	for number := 2; w.holder(kind, free) != ""; number++ {
		free = fmt.Sprint(name, " ", number)
	}
	return free
}
