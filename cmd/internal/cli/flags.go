package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"lifebench/internal/sysmem"
)

// maxThreads is well past any machine, and stops a typo from starting a million goroutines.
const maxThreads = 4096

// Resources are the --threads and --memory flags.
type Resources struct {
	threads threadCount
	memory  byteSize
}

// AddFlags registers --threads and --memory on cmd.
func (r *Resources) AddFlags(cmd *cobra.Command) {
	cmd.Flags().Var(&r.threads, "threads", "use `N` threads (default all cores)")
	cmd.Flags().Var(&r.memory, "memory", "use at most `SIZE`, such as 512MiB or 4GB (default most of what is free)")
}

// Threads returns --threads, or the number of cores this process may use.
func (r *Resources) Threads() int {
	if r.threads == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return int(r.threads)
}

// Memory returns --memory in bytes, or most of what is free.
func (r *Resources) Memory() int64 { return sysmem.OrDefault(int64(r.memory)) }

type threadCount int

func (n *threadCount) Type() string   { return "int" }
func (n *threadCount) String() string { return strconv.Itoa(int(*n)) }

func (n *threadCount) Set(text string) error {
	v, err := strconv.Atoi(text)
	if err != nil || v < 1 || v > maxThreads {
		return fmt.Errorf("want a whole number from 1 to %d", maxThreads)
	}
	*n = threadCount(v)
	return nil
}

type byteSize int64

func (s *byteSize) Type() string   { return "size" }
func (s *byteSize) String() string { return strconv.FormatInt(int64(*s), 10) }

func (s *byteSize) Set(text string) error {
	v, err := humanize.ParseBytes(text)
	if err != nil || v == 0 || v > math.MaxInt64 {
		return errors.New("want a size such as 512MiB or 4GB")
	}
	*s = byteSize(v)
	return nil
}

// WriteJSON writes v as one line of JSON.
func WriteJSON(w io.Writer, v any) error {
	return json.NewEncoder(w).Encode(v)
}
