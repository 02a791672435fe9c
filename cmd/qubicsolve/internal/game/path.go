package game

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// typedPath reads a file name as a shell would have: without its quotes, and with ~/ for home.
func typedPath(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		text = text[1 : n-1]
	}
	if rest, ok := strings.CutPrefix(text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return cmp.Or(text, defaultFile)
}
