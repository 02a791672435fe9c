package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"lifebench/cmd/internal/cli"
	"lifebench/engine"
)

// A summary is the result of a run. Scripts rely on its JSON.
type summary struct {
	Generation string   `json:"generation"`
	Population string   `json:"population"`
	Rule       string   `json:"rule"`
	Engine     string   `json:"engine"`
	Kernel     string   `json:"kernel"`
	Threads    int      `json:"threads"`
	Complete   bool     `json:"complete"`
	Seconds    float64  `json:"seconds"`
	Box        *boxJSON `json:"bbox"`
	Hash       string   `json:"hash,omitempty"`
}

type boxJSON struct {
	X      string `json:"x"`
	Y      string `json:"y"`
	Width  string `json:"width"`
	Height string `json:"height"`
}

func summarise(u *engine.Universe, elapsed time.Duration, complete, withHash bool) summary {
	options := u.Options()
	s := summary{
		Generation: u.Generation().String(), Population: u.Population().String(), Rule: u.Rule().String(),
		Engine: options.Engine, Kernel: options.Kernel, Threads: options.Threads,
		Complete: complete, Seconds: elapsed.Seconds(),
	}
	if box, ok := u.Bounds(); ok {
		s.Box = &boxJSON{box.X.String(), box.Y.String(), box.Width.String(), box.Height.String()}
	}
	if withHash {
		s.Hash = u.Pattern().Hash()
	}
	return s
}

func (s summary) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return cli.WriteJSON(w, s)
	}
	var text strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-12s%s\n", name, fmt.Sprintf(format, args...))
	}
	if s.Complete {
		row("generation", "%s", s.Generation)
	} else {
		row("generation", "%s (stopped early)", s.Generation)
	}
	row("population", "%s", s.Population)
	if s.Box != nil {
		row("box", "%sx%s at %s,%s", s.Box.Width, s.Box.Height, s.Box.X, s.Box.Y)
	}
	if s.Hash != "" {
		row("hash", "%s", s.Hash)
	}
	row("rule", "%s", s.Rule)
	row("engine", "%s, %s kernel, %s", s.Engine, s.Kernel, english.Plural(s.Threads, "thread", ""))
	row("seconds", "%.4f", s.Seconds)
	_, err := io.WriteString(w, text.String())
	return err
}
