// Package library makes starting patterns: classics, random soups and fields of glider guns.
//
// A seed gives the same cells on every machine and in every release.
package library

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"lifebench/engine"
	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/pattern"
	"lifebench/engine/internal/rule"
)

// An Entry describes a built-in pattern.
type Entry struct {
	Name        string // for Pattern, such as "gosper-gun"
	Description string
	Discoverer  string // empty if unknown
	Year        int    // 0 if unknown

	picture string
}

// Entries lists the built-in patterns.
func Entries() []Entry { return slices.Clone(classics) }

// Pattern returns a built-in pattern. Letter case, spaces and hyphens in its name do not matter.
func Pattern(name string) (*engine.Pattern, error) {
	var names []string
	for _, entry := range classics {
		if fold(entry.Name) == fold(name) {
			set := cellsOf(entry.picture)
			return newPattern(pattern.Parts{
				Cells: set, Frame: set.Bounds(), Name: entry.Name,
				Author: fmt.Sprintf("%s, %d", entry.Discoverer, entry.Year), Comments: []string{entry.Description},
			}), nil
		}
		names = append(names, entry.Name)
	}
	return nil, fmt.Errorf("no built-in pattern is called %q; there are %s", name, strings.Join(names, ", "))
}

func fold(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return r == '-' || r == '_' || unicode.IsSpace(r)
	}), ""))
}

func cellsOf(picture string) *cells.List {
	list := new(cells.List)
	for y, row := range strings.Fields(picture) {
		for x, mark := range row {
			if mark == 'O' {
				list.AddRun(int64(x), int64(y), 1)
			}
		}
	}
	return list
}

func newPattern(parts pattern.Parts) *engine.Pattern {
	parts.Rule = rule.Life
	return (*engine.Pattern)(pattern.New(parts))
}
