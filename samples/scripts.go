package samples

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// shapedScripts are those in which a letter's shape depends on its place in the word.
var shapedScripts = []string{
	"Adlam", "Arabic", "Chorasmian", "Hanifi_Rohingya", "Mandaic", "Manichaean", "Mongolian", "Nko", "Old_Uyghur",
	"Phags_Pa", "Psalter_Pahlavi", "Sogdian", "Syriac",
}

// UnsupportedScript names the kind of writing that chars[i] is part of, if that would be wrong when written
// one character after another. Otherwise it returns "".
func UnsupportedScript(chars []Character, i int) string {
	c := chars[i]
	if c.Char < firstRightToLeft || !unicode.IsLetter(c.Char) {
		return ""
	}
	for _, name := range shapedScripts {
		if unicode.Is(unicode.Scripts[name], c.Char) {
			return name + " script"
		}
	}
	// A virama fuses its consonant with the next one, except in Tamil, where it is a plain dot.
	if !c.endsInVirama() || unicode.Is(unicode.Tamil, c.Char) || i+1 == len(chars) || !unicode.IsLetter(chars[i+1].Char) {
		return ""
	}
	for name, table := range unicode.Scripts {
		if unicode.Is(table, c.Char) {
			return name + " conjuncts"
		}
	}
	return ""
}

func (c Character) endsInVirama() bool {
	const viramaClass = 9
	marks := []rune(c.Combining)
	return len(marks) > 0 && norm.NFC.PropertiesString(string(marks[len(marks)-1])).CCC() == viramaClass
}
