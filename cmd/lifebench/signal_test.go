//go:build unix

package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readUntil returns what a terminal shows, up to some text.
func readUntil(t *testing.T, terminal *os.File, text string) (shown string) {
	for buffer := make([]byte, 4096); !strings.Contains(shown, text); {
		n, err := terminal.Read(buffer)
		require.NoError(t, err, shown)
		shown += string(buffer[:n])
	}
	return shown
}

func TestSignalsStopAtAWholeGeneration(t *testing.T) {
	for signal, exitCode := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		terminal, side, err := pty.Open()
		require.NoError(t, err)
		defer terminal.Close()
		out, stdout := filepath.Join(t.TempDir(), "out.rle"), new(strings.Builder)
		cmd := exec.CommandContext(t.Context(), "lifebench", "run", "--pattern", "gosper-gun", "--engine", "tiles", "--gens", "1e15", "--time", "1m", "--out", out, "--json", "--hash")
		cmd.Stdout, cmd.Stderr, cmd.Env = stdout, side, append(os.Environ(), "TERM=xterm")
		require.NoError(t, cmd.Start())
		require.NoError(t, side.Close())

		assert.Regexp(t, `░ +\d+%  [\d,]+ gens  [\d,.]+ gens/s`, readUntil(t, terminal, " left"))
		require.NoError(t, cmd.Process.Signal(signal))
		shown := readUntil(t, terminal, "\n")
		require.Error(t, cmd.Wait())
		assert.Equal(t, exitCode, cmd.ProcessState.ExitCode())

		var stopped summary
		require.NoError(t, json.Unmarshal([]byte(stdout.String()), &stopped))
		assert.False(t, stopped.Complete)
		assert.Contains(t, shown, "interrupted at generation "+stopped.Generation)
		for _, args := range [][]string{{out, "--gens", "0"}, {"--pattern", "gosper-gun", "--gens", stopped.Generation}} {
			again, err := exec.CommandContext(t.Context(), "lifebench", append([]string{"run", "--json", "--hash"}, args...)...).Output()
			require.NoError(t, err)
			assert.Contains(t, string(again), `"generation":"`+stopped.Generation+`"`)
			assert.Contains(t, string(again), stopped.Hash)
		}
	}
}

func TestCtrlCEndsABlockedRead(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "lifebench", "run", "-", "--gens", "1")
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	// More than a pipe holds, so the write returns only once the program is reading.
	_, err = stdin.Write([]byte(strings.Repeat("\n", 1<<20)))
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
}
