// Package format reads and writes pattern files: RLE and macrocell, plain or compressed with gzip.
package format

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifebench/engine"
	"lifebench/engine/internal/pattern"
	"lifebench/internal/sysmem"
)

// ReadOptions may all be left out.
type ReadOptions struct {
	// Name is what errors call the file.
	Name string
	// Memory limits, in bytes, what the pattern is held in. It defaults to most of what is free.
	Memory int64
	// Notice is told when the file is read in a way that its user might not expect.
	Notice func(message string)
}

func (o ReadOptions) notice(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(o.Name + ": " + fmt.Sprintf(format, args...))
	}
}

// Read reads a pattern file. Its content decides the format. Errors name the line and the cause.
func Read(r io.Reader, options ReadOptions) (*engine.Pattern, error) {
	options.Name = cmp.Or(options.Name, "pattern")
	options.Memory = sysmem.OrDefault(options.Memory)
	parts, err := read(bufio.NewReader(r), options)
	sysmem.ReleaseGarbage(options.Memory)
	if err == nil {
		return (*engine.Pattern)(pattern.New(parts)), nil
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("%s: the file is cut short: %w", options.Name, err)
	}
	if place, ok := errors.AsType[lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", options.Name, place.line, place.error)
	}
	return nil, fmt.Errorf("%s: %w", options.Name, err)
}

func read(raw *bufio.Reader, options ReadOptions) (pattern.Parts, error) {
	magic, err := raw.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return pattern.Parts{}, err
	}
	if string(magic) != "\x1f\x8b" {
		return readText(raw, options)
	}
	unpacked, err := gzip.NewReader(raw)
	if err != nil {
		return pattern.Parts{}, err
	}
	parts, err := readText(unpacked, options)
	if err == nil {
		_, err = io.Copy(io.Discard, unpacked) // the checksum is at the very end
	}
	return parts, err
}

func readText(r io.Reader, options ReadOptions) (pattern.Parts, error) {
	t := newText(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if t.skipSpace() && macrocellStart.Match(t.peek(4)) {
		return readMacrocell(t, options)
	}
	return readRLE(t, options)
}

// ErrTooLarge is wrapped by Write's error for a pattern that only a macrocell file can hold.
var ErrTooLarge = errors.New("too large to list cell by cell; write a macrocell file (.mc)")

// A Format is a way to write patterns. The zero Format is RLE.
type Format struct{ macrocell, compressed bool }

// Choose returns the format for a file: the one named ("rle" or "mc", perhaps with ".gz"),
// or if the name is empty the one of the path's extension, or RLE if that is empty too.
// A path that ends in ".gz" is always compressed.
func Choose(path, name string) (Format, error) {
	path, pathCompressed := strings.CutSuffix(strings.ToLower(path), ".gz")
	name, nameCompressed := strings.CutSuffix(strings.ToLower(name), ".gz")
	name = strings.TrimPrefix(cmp.Or(name, filepath.Ext(path), "rle"), ".")
	macrocell := name == "mc" || name == "macrocell"
	if !macrocell && name != "rle" {
		return Format{}, fmt.Errorf("cannot write the format %q; the formats are rle and mc, each also with .gz", name)
	}
	return Format{macrocell, pathCompressed || nameCompressed}, nil
}

// Write writes a pattern, with its rule, position, generation, name and comments.
// RLE lists every cell, so it refuses at once a tree that would take many gigabytes.
func (f Format) Write(w io.Writer, p *engine.Pattern) error {
	parts, write := (*pattern.Pattern)(p).Parts(), writeRLE
	if f.macrocell {
		write = writeMacrocell
	}
	if !f.compressed {
		return write(w, parts)
	}
	packed := gzip.NewWriter(w)
	if err := write(packed, parts); err != nil {
		return err
	}
	return packed.Close()
}
