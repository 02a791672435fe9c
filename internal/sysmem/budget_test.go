package sysmem

import (
	"testing"
	"testing/fstest"

	"github.com/shirou/gopsutil/v4/mem"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDefaultBudgetFitsTheMachine(t *testing.T) {
	machine, err := mem.VirtualMemory()
	require.NoError(t, err)
	assert.Greater(t, DefaultBudget(), int64(1<<20))
	assert.Less(t, uint64(DefaultBudget()), machine.Total)
}

func TestCgroupInUse(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	assert.EqualValues(t, 4096, cgroupInUseUnder(fstest.MapFS{
		"proc/self/cgroup":              file("0::/job\n"),
		"sys/fs/cgroup/job/memory.stat": file("file 99\nanon 4096\nanon_thp 7\n"),
	}))
	assert.EqualValues(t, 8192, cgroupInUseUnder(fstest.MapFS{
		"proc/self/cgroup":                     file("5:cpu:/\n4:memory:/job\n0::/\n"),
		"sys/fs/cgroup/memory/job/memory.stat": file("cache 99\ntotal_rss 8192\n"),
	}))
	assert.Zero(t, cgroupInUseUnder(fstest.MapFS{}))
}
