// Package atomicfile writes files whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives write a buffered temporary file beside path, and renames it to path
// if all goes well. It follows a symbolic link and keeps the old file's permissions.
// A device, a pipe or our own standard output cannot be replaced, so it is written directly.
func Write(path string, write func(io.Writer) error) error {
	out, err := open(path)
	if err == nil {
		defer out.discard()
		err = out.fill(write)
	}
	return describe(path, err)
}

// Check tells whether Write could create path, so that a long job can fail before it starts.
func Check(path string) error {
	if IsStream(path) {
		return nil
	}
	out, err := open(path)
	if err == nil {
		out.discard()
	}
	return describe(path, err)
}

type output struct {
	file   *os.File
	target string // what to rename the file to; empty for a stream
}

// IsStream tells whether Write would write to path directly.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	// A name such as /dev/stdout leads to the file that the shell has open for us.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := standard.Stat(); err == nil && os.SameFile(info, own) {
			return true
		}
	}
	return !info.Mode().IsRegular()
}

func open(path string) (output, error) {
	if IsStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return output{file: file}, err
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return output{}, errors.New("it is a folder")
	}
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return output{file, path}, err
}

func (o output) fill(write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(o.file, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil || o.target == "" {
		return err
	}
	if old, err := os.Stat(o.target); err == nil {
		_ = o.file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := errors.Join(o.file.Sync(), o.file.Close()); err != nil {
		return err
	}
	return os.Rename(o.file.Name(), o.target)
}

// discard drops the temporary file. After a rename there is nothing left for it to do.
func (o output) discard() {
	_ = o.file.Close()
	if o.target != "" {
		_ = os.Remove(o.file.Name())
	}
}

// describe names the user's path in err, in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
