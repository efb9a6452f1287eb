package render

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The G codes that a pen command may hold. None of them moves X or Y, or changes where they count from.
var (
	harmlessCodes = []float64{0, 1, 4, 17, 21, 38.2, 38.3, 53, 90, 92, 94}
	modeCodes     = []float64{20, 91, 93} // inches, relative moves and inverse time, which must be undone afterwards
)

var (
	gcodeIgnored = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\([^()]*\)|\s`) })
	gcodeWord    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([A-Z])([-+]?(?:\d+\.?\d*|\.\d+))`) })
)

// penCommands returns commands one to a line, followed by restore if they leave the machine in another mode.
// It refuses what GRBL would misread, and what could take the pen off the sheet.
func penCommands(commands, restore string) (string, error) {
	var lines strings.Builder
	changesMode := false
	for _, line := range strings.FieldsFunc(strings.ReplaceAll(commands, `\n`, "\n"), func(r rune) bool { return r == ';' || r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		changes, err := checkPenCommand(line)
		if err != nil {
			return "", err
		}
		changesMode = changesMode || changes
		lines.WriteString(line + "\n")
	}
	if gcodeIgnored().ReplaceAllString(lines.String(), "") == "" {
		return "", fmt.Errorf("the pen command %q is blank; give one such as %q", commands, DefaultPenUp)
	}
	if changesMode {
		lines.WriteString(restore)
	}
	return lines.String(), nil
}

func checkPenCommand(line string) (changesMode bool, err error) {
	const longest = 79
	if len(line) > longest || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r >= '~' || r == '!' || r == '?' }) {
		return false, fmt.Errorf("GRBL would misread the pen command %q; keep it to %d ASCII characters, without !, ? or ~", line, longest)
	}
	for rest := gcodeIgnored().ReplaceAllString(strings.ToUpper(line), ""); rest != ""; {
		word := gcodeWord().FindStringSubmatch(rest)
		if word == nil {
			return false, fmt.Errorf("the pen command %q is not G-code; a ; separates commands, so put any comment in (parentheses)", line)
		}
		rest = rest[len(word[0]):]
		number, _ := strconv.ParseFloat(word[2], 64)
		switch letter := word[1]; {
		case letter == "G" && slices.Contains(modeCodes, number):
			changesMode = true
		case letter == "X" || letter == "Y" || letter == "G" && !slices.Contains(harmlessCodes, number):
			return false, fmt.Errorf("%s in the pen command %q could take the pen off the sheet; only lift or lower it, and pause", word[0], line)
		case letter == "M" && (number == 2 || number == 30):
			return false, fmt.Errorf("%s in the pen command %q would end the program; leave it out", word[0], line)
		}
	}
	return changesMode, nil
}
