// Package bench holds the benchmarks that set the engines beside Golly, through the
// public API alone. docs/performance.md gives their method and results.
package bench
