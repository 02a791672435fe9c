package sysmem

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
)

var (
	cgroupLine   = regexp.MustCompile(`(?m)^\d+:(memory|):(/.*)$`)
	anonymousUse = regexp.MustCompile(`(?m)^(?:anon|total_rss) (\d+)$`)
)

// cgroupInUse returns the bytes that this process's cgroup holds and cannot give
// back (so not its page cache), or 0 where there is none.
func cgroupInUse() uint64 { return cgroupInUseUnder(os.DirFS("/")) }

func cgroupInUseUnder(root fs.FS) uint64 {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for _, group := range cgroupLine.FindAllStringSubmatch(string(groups), -1) {
		stat, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", group[1], group[2], "memory.stat"))
		if use := anonymousUse.FindSubmatch(stat); use != nil {
			bytes, _ := strconv.ParseUint(string(use[1]), 10, 64)
			return bytes
		}
	}
	return 0
}
