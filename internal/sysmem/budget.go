// Package sysmem asks the operating system for memory, and how much there is.
package sysmem

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
)

// assumedFree stands in on a system that does not say what is free.
const assumedFree = 2 << 30

// OrDefault returns budget, or DefaultBudget if that is 0. Only then does it ask the system.
func OrDefault(budget int64) int64 {
	if budget == 0 {
		return DefaultBudget()
	}
	return budget
}

// DefaultBudget returns, in bytes, most of what the machine has free, or of what
// the process's cgroup allows if that is less.
func DefaultBudget() int64 {
	free := uint64(assumedFree)
	if machine, err := mem.VirtualMemory(); err == nil {
		free = machine.Available
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		free = min(free, limit-min(limit, cgroupInUse()))
	}
	return int64(max(min(free, math.MaxInt)/5*4, 1))
}
