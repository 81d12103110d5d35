// Weighing the memory that a call holds, while complexity is measured.

package deskjudge

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// With fewer collections than this, the call allocated so little that all of it counts.
	fewestSamples = 2
	// The collector's own stacks come and go in smaller amounts.
	stackNoise = 64 << 10
)

// A scale looks at the heap after each collection.
type scale struct {
	before, now runtime.MemStats
	samples     int
	mostLive    uint64
}

// startWeighing returns nil unless memory is what is measured.
func startWeighing() *scale {
	if os.Getenv("DESKJUDGE_PROBED") != "memory" {
		return nil
	}
	s := new(scale)
	s.awaitCollection()
	debug.SetGCPercent(1)
	// The first collections start the collector's goroutines, and empty the pools.
	for range [2]struct{}{} {
		runtime.GC()
		runtime.Gosched()
	}
	runtime.ReadMemStats(&s.before)
	s.samples, s.mostLive = 0, s.before.HeapAlloc
	return s
}

func (s *scale) awaitCollection() {
	runtime.SetFinalizer(new([32]byte), func(*[32]byte) {
		runtime.ReadMemStats(&s.now)
		s.samples++
		s.mostLive = max(s.mostLive, s.now.HeapAlloc)
		// Collections become rarer, so that much garbage does not take long.
		debug.SetGCPercent(1 << min(s.samples/4, 9))
		s.awaitCollection()
	})
}

// weight is what the `end` line gains.
func (s *scale) weight() string {
	if s == nil {
		return ""
	}
	runtime.ReadMemStats(&s.now)
	held := s.now.TotalAlloc - s.before.TotalAlloc
	if s.samples >= fewestSamples {
		held = s.mostLive - s.before.HeapAlloc
	}
	if s.now.StackInuse > s.before.StackInuse+stackNoise {
		held += s.now.StackInuse - s.before.StackInuse
	}
	return fmt.Sprintf(" %d", held)
}
