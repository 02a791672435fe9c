//go:build !amd64 || purego

package kernel

func vectorSets() []instructionSet { return nil }
