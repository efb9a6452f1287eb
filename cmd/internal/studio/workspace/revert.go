package workspace

import (
	"errors"
	"slices"
)

// item is a member of a list that is edited: a sample or a reference.
type item[T any] struct {
	id, version string
	value       T
}

func itemsOf[T any](list []T, id, version func(T) string) []item[T] {
	items := make([]item[T], len(list))
	for i, value := range list {
		items[i] = item[T]{id(value), version(value), value}
	}
	return items
}

// versionsOf maps IDs to versions, none of which is empty.
func versionsOf[T any](items []item[T]) map[string]string {
	versions := make(map[string]string, len(items))
	for _, it := range items {
		versions[it.id] = it.version
	}
	return versions
}

var errChangedSince = errors.New("that cannot be undone, because it has been changed since")

// reverter returns the edit that takes back what turned one list into another. It touches only the items that
// differ between the two, and fails if any of those has been changed again.
func reverter[T any](before, after []T, id, version func(T) string) func([]T) ([]T, error) {
	old := itemsOf(before, id, version)
	was, became := versionsOf(old), versionsOf(itemsOf(after, id, version))
	type placed struct {
		item[T]
		at int
	}
	var lost []placed // only these are kept, and not both whole lists
	for i, it := range old {
		if became[it.id] != it.version {
			lost = append(lost, placed{it, i})
		}
	}
	return func(list []T) ([]T, error) {
		now := itemsOf(list, id, version)
		is := versionsOf(now)
		var reverted []T
		for _, it := range now {
			switch {
			case was[it.id] == became[it.id]:
				reverted = append(reverted, it.value)
			case it.version != became[it.id] && it.version != was[it.id]:
				return nil, errChangedSince
			}
		}
		for _, it := range lost {
			if is[it.id] == "" && became[it.id] != "" {
				return nil, errChangedSince
			}
			reverted = slices.Insert(reverted, min(it.at, len(reverted)), it.value)
		}
		return reverted, nil
	}
}
