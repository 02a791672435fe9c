package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func writing(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

func TestFailedWriteLosesNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.txt")
	require.NoError(t, Write(path, writing("old", nil)))
	require.NoError(t, Check(path))
	require.ErrorContains(t, Write(path, writing("new", errors.New("boom"))), "a.txt: boom")

	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old", string(content))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestWriteFollowsLinksAndKeepsPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(target, nil, 0o600))
	before, err := os.Stat(target)
	require.NoError(t, err)
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symbolic links here")
	}
	require.NoError(t, Write(link, writing("new", nil)))

	after, err := os.Stat(target)
	require.NoError(t, err)
	assert.EqualValues(t, 3, after.Size())
	assert.Equal(t, before.Mode(), after.Mode())
}

func TestCheckNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	require.ErrorContains(t, Check(dir), "it is a folder")
	require.ErrorIs(t, Check(filepath.Join(dir, "missing", "a.txt")), os.ErrNotExist)
}

func TestRedirectedOutputIsAppendedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	require.NoError(t, Write(path, writing("old ", nil)))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	defer log.Close()
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = log

	require.NoError(t, Write(path, writing("new", nil)))
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old new", string(content))
}
