package paper

import (
	"path/filepath"
	"slices"
	"strings"
)

// ByWriter groups pictures by their writers, in order, and fills in each Writer. Where the data names none,
// a folder of lines is one writer's and so is a page, under its own name.
func ByWriter(sources []Source) (groups [][]Source) {
	names := namesOf(sources)
	places := map[string]int{}
	for _, s := range sources {
		if s.Writer == "" {
			s.Writer = names[s.owner()]
		}
		if _, seen := places[s.Writer]; !seen {
			places[s.Writer], groups = len(groups), append(groups, nil)
		}
		groups[places[s.Writer]] = append(groups[places[s.Writer]], s)
	}
	return groups
}

// owner returns the path that stands for a picture's writer.
func (s Source) owner() string {
	path, err := filepath.Abs(s.item.Path)
	if err != nil {
		path = s.item.Path
	}
	if s.item.Layout == nil && s.item.Transcribed && isOneLine(s.item.Text) {
		return filepath.Dir(path)
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}

// namesOf names each owner by as few of its path's last parts as tell them all apart.
func namesOf(sources []Source) map[string]string {
	const mostParts = 64
	names := map[string]string{}
	for _, s := range sources {
		if s.Writer == "" {
			names[s.owner()] = ""
		}
	}
	for count := 1; count <= mostParts; count++ {
		taken := map[string]bool{}
		for owner := range names {
			parts := slices.DeleteFunc(strings.Split(filepath.ToSlash(owner), "/"), func(part string) bool { return part == "" })
			names[owner] = strings.Join(parts[max(0, len(parts)-count):], "-")
			taken[names[owner]] = true
		}
		if len(taken) == len(names) {
			break
		}
	}
	return names
}
