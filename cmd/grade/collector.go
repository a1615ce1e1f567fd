package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets garbage grow to the size of all that holds pointers, a tenth of what is in use, and 16 MiB more,
// or until the heap is 56 MiB. By Go's default a small heap is collected too often, and one of samples doubles,
// though numbers cost nothing to scan.
func paceCollector() {
	const slack, leastGoal, leastHeap = 16 << 20, 56 << 20, 4 << 20
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	live := max(heap[0].Value.Uint64(), leastHeap)
	scanned := heap[1].Value.Uint64()
	goal := max(live+scanned+live/10+slack, leastGoal)
	debug.SetGCPercent(int(100 * (goal - live) / live))
	// Nothing refers to this object, so the next collection sets the pace again.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
