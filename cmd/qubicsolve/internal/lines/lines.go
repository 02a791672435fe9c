// Package lines reads typed or piped input a line at a time, and lets Ctrl-C
// end the wait for one.
package lines

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const longest = 64 << 10

// ErrTooLong stands for a line that was skipped. Reading can go on after it.
var ErrTooLong = errors.New("the line is longer than 64 KiB")

// A Reader reads lines until its context ends.
type Reader struct {
	ctx  context.Context
	raw  *bufio.Reader
	text *bufio.Reader // raw, decoded
	rest []string      // lines already read that ended in a bare carriage return
}

// NewReader returns a reader of r.
func NewReader(ctx context.Context, r io.Reader) *Reader {
	return &Reader{ctx: ctx, raw: bufio.NewReaderSize(r, longest)}
}

// Next returns the next line without the white space around it. At the end of
// the input the error is io.EOF.
func (r *Reader) Next() (string, error) {
	if err := r.ctx.Err(); err != nil {
		return "", err
	}
	if len(r.rest) == 0 {
		text, err := r.wait()
		if err != nil {
			return "", err
		}
		r.rest = strings.Split(text, "\r")
	}
	line := r.rest[0]
	r.rest = r.rest[1:]
	return strings.TrimSpace(line), nil
}

// wait is read, ended early by the context.
func (r *Reader) wait() (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = r.read()
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-r.ctx.Done():
		return "", r.ctx.Err()
	}
}

func (r *Reader) read() (string, error) {
	if r.text == nil {
		// The decoder waits for three bytes, more than a typed "J" and Enter.
		first, err := r.raw.Peek(1)
		if err != nil {
			return "", err
		}
		if r.text = r.raw; first[0] >= utf8.RuneSelf {
			r.text = bufio.NewReaderSize(transform.NewReader(r.raw, unicode.BOMOverride(transform.Nop)), longest)
		}
	}
	line, more, err := r.text.ReadLine()
	if !more {
		return string(line), err
	}
	for more {
		_, more, _ = r.text.ReadLine() // an error shows again on the next call
	}
	return "", ErrTooLong
}
