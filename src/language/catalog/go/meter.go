// Measuring what the submission uses, apart from what the driver does.

package deskjudge

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"syscall"
)

// A usage is the CPU time of all threads so far, in nanoseconds, and the peak of resident bytes.
type usage struct{ time, peak int64 }

func used() usage {
	var own syscall.Rusage
	// It fails only for a wrong argument.
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &own)
	peak := int64(own.Maxrss)
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return usage{own.Utime.Nano() + own.Stime.Nano(), peak}
}

// The submission's package imports this one, so its variables and init functions run after this.
var beforeLoading = used()

type meter struct {
	loaded, started usage
	paused          int64
	// The collector's settings, which the submission may have chosen.
	percent int
	limit   int64
	// For a large request, the runtime's figures once the driver's garbage is gone.
	settled *runtime.MemStats
	scale   *scale
}

// newMeter notes what loading took.
func newMeter() *meter { return &meter{loaded: used()} }

// suspendCollector spares the driver collections that would find next to no garbage.
func (m *meter) suspendCollector() {
	m.percent, m.limit = debug.SetGCPercent(-1), debug.SetMemoryLimit(math.MaxInt64)
}

// settle collects the driver's garbage, and gives the submission its whole limit beside the arguments.
func (m *meter) settle() {
	debug.FreeOSMemory()
	m.settled = new(runtime.MemStats)
	runtime.ReadMemStats(m.settled)
	debug.SetGCPercent(m.percent)
	arguments := max(0, m.held()-m.loaded.peak)
	debug.SetMemoryLimit(m.limit + min(arguments, math.MaxInt64-m.limit))
}

func (m *meter) held() int64 { return int64(m.settled.Sys - m.settled.HeapReleased) }

func (m *meter) start() {
	m.scale = startWeighing()
	m.started = used()
}

// exempt does work of the driver's in the middle of the call.
func (m *meter) exempt(work func()) {
	before := used().time
	work()
	m.paused += used().time - before
}

// stop returns the protocol's `end` line. kept is the bytes that the driver has taken since the start.
func (m *meter) stop(kept int) string {
	now, weight := used(), m.scale.weight()
	memory := now.peak - m.started.peak
	if m.settled != nil {
		// The driver's own peak hides a smaller one, which cannot be above what the call allocated.
		var after runtime.MemStats
		runtime.ReadMemStats(&after)
		allocated := int64(after.TotalAlloc-m.settled.TotalAlloc) + int64(after.StackInuse) - int64(m.settled.StackInuse)
		memory = max(memory, min(now.peak-m.held(), allocated))
	}
	memory += m.loaded.peak - beforeLoading.peak - int64(kept)
	load, call := m.loaded.time-beforeLoading.time, now.time-m.started.time-m.paused
	return fmt.Sprintf("end %d %d %d%s\n", load, max(0, call), max(0, memory), weight)
}
