// Package choice reads the name of one of a few options.
package choice

import (
	"fmt"
	"slices"
	"strings"
)

// Parse returns the index of name among names, in any case. The error calls an option a what, and lists them all.
func Parse[T ~int](what, name string, names []string) (T, error) {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("there is no %s called %q; choose from %s", what, name, strings.Join(names, ", "))
	}
	return T(i), nil
}
