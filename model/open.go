package model

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Open returns the hand that a user names:
//
//	""           the default hand
//	NAME         a bundled hand
//	random:SEED  a virtual writer
//	FILE         a hand file
//	A+B, A+B@0.3 a blend of two of these, with B's share after the @
func Open(name string) (*Hand, error) { return OpenWith(name, openFile) }

// OpenWith is Open with another source of stored hands, which returns nil for a name that it does not know.
func OpenWith(name string, stored func(name string) (*Hand, error)) (*Hand, error) {
	if name == "" {
		name = DefaultName
	}
	if hand := Bundled(name); hand != nil {
		return hand, nil
	}
	if hand, err := stored(name); hand != nil || err != nil {
		return hand, err
	}
	if first, second, isBlend := strings.Cut(name, "+"); isBlend && first != "" && second != "" && !strings.Contains(second, "+") {
		return openBlend(first, second, stored)
	}
	if digits, isVirtual := strings.CutPrefix(name, "random:"); isVirtual {
		seed, err := strconv.ParseUint(digits, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%q is no virtual writer; give a whole number, as in random:7", name)
		}
		return Random(seed), nil
	}
	return nil, fmt.Errorf("there is no hand or hand file %q; give a file from ductus learn, random:SEED, or one of %s", name, strings.Join(BundledNames(), ", "))
}

func openFile(path string) (*Hand, error) {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return nil, nil
	}
	return Load(path)
}

func openBlend(first, second string, stored func(string) (*Hand, error)) (*Hand, error) {
	weight := 0.5
	if at := strings.LastIndex(second, "@"); at >= 0 {
		var err error
		if weight, err = strconv.ParseFloat(second[at+1:], 64); err != nil || !(weight >= 0 && weight <= 1) {
			return nil, fmt.Errorf("%q is no share of a blend; give the second hand's, from 0 to 1, as in A+B@0.3", second[at+1:])
		}
		second = second[:at]
	}
	a, err := OpenWith(first, stored)
	if err != nil {
		return nil, err
	}
	b, err := OpenWith(second, stored)
	if err != nil {
		return nil, err
	}
	return Blend(a, b, weight), nil
}
