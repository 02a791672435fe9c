package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"lifebench/cmd/internal/cli"
	"lifebench/engine"
)

// openEndedGoal stands in for --gens when only --time is given.
const openEndedGoal = 1e18

type runFlags struct {
	source         source
	output         output
	resources      cli.Resources
	generations    *big.Int
	timeLimit      time.Duration
	engine, kernel string
	hash, json     bool
}

func runCommand() *cobra.Command {
	f := new(runFlags)
	cmd := &cobra.Command{
		Use:   "run [FILE | - | --pattern NAME | --soup WxH | --guns CxR] --gens N",
		Short: "Advance a pattern and report on it",
		Long: `Advance a pattern by exactly N generations, and print its population and bounding box.

Ctrl-C stops at a whole generation, and still prints the summary and writes --out.`,
		Example: `  lifebench run --guns 32x32 --layout crossfire --gens 10000
  lifebench run gun.rle --gens 1e6 --out later.rle.gz
  lifebench run --soup 4096x4096 --rule B3/S23:T4096,4096 --gens 1000 --hash --json
  lifebench run --pattern acorn --gens 5206 --out - --region -100,-100,200,200`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	cmd.Flags().SortFlags = false
	f.source.addFlags(cmd)
	addFlag(cmd, &f.generations, parseCount, "gens", "advance `N` generations, such as 1000, 1e12 or 2^100; 0 only loads")
	addFlag(cmd, &f.timeLimit, parseTime, "time", "stop at a whole generation after stepping for `TIME`, such as 30s or 8h")
	f.output.addFlags(cmd)
	cmd.Flags().BoolVar(&f.hash, "hash", false, "add a digest of the cells and their positions")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the summary as one JSON object")
	addChoice(cmd, &f.engine, "engine", "the `ENGINE`: auto (default), dense for bounded grids, tiles for the plane",
		"auto", "dense", "tiles", "hashlife", "gpu")
	addChoice(cmd, &f.kernel, "kernel", "the `KERNEL`, of those that 'lifebench kernels' lists (default the fastest)",
		"avx512", "avx2", "neon", "generic")
	f.resources.AddFlags(cmd)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.source.check(cmd, args); err != nil {
		return err
	}
	if f.generations == nil {
		if f.timeLimit == 0 {
			return cli.Usagef("give --gens N, or --time")
		}
		f.generations = big.NewInt(openEndedGoal)
	}
	if err := f.output.prepare(cmd); err != nil {
		return err
	}
	universe, err := f.load(cmd, args)
	if err != nil {
		return explain(err)
	}
	defer universe.Close()

	elapsed, stop := f.advance(cmd, universe)
	if errors.Is(stop, context.Canceled) {
		notice(cmd, fmt.Sprintf("interrupted at generation %v", universe.Generation()))
	}
	// Whatever stopped the run, the universe is whole, and what it cost to reach is kept.
	writeErr := f.output.write(cmd, universe.Pattern())
	summaryTo := cmd.OutOrStdout()
	if f.output.isStandardOutput() {
		summaryTo = cmd.ErrOrStderr()
	}
	printErr := summarise(universe, elapsed, stop == nil, f.hash).print(summaryTo, f.json)
	if errors.Is(stop, context.Canceled) || errors.Is(stop, context.DeadlineExceeded) {
		stop = nil
	}
	return errors.Join(explain(stop), writeErr, printErr)
}

// load makes the universe. A read can block for ever, so on Ctrl-C it is left behind.
func (f *runFlags) load(cmd *cobra.Command, args []string) (*engine.Universe, error) {
	var universe *engine.Universe
	loaded := make(chan error, 1)
	go func() {
		options := engine.Options{Engine: f.engine, Kernel: f.kernel, Threads: f.resources.Threads(), Memory: f.resources.Memory()}
		p, err := f.source.pattern(cmd, args, options.Memory)
		if err == nil {
			universe, err = engine.New(cmd.Context(), p, options)
		}
		loaded <- err
	}()
	select {
	case err := <-loaded:
		return universe, err
	case <-cmd.Context().Done():
		notice(cmd, "interrupted while loading; nothing was written")
		return nil, cmd.Context().Err()
	}
}

func (f *runFlags) advance(cmd *cobra.Command, universe *engine.Universe) (time.Duration, error) {
	ctx := cmd.Context()
	if f.timeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, f.timeLimit)
		defer cancel()
	}
	meter := newMeter(cmd.ErrOrStderr(), f.generations, f.timeLimit)
	defer meter.line.Clear()
	began := time.Now()
	err := universe.Advance(ctx, f.generations, meter.report)
	return time.Since(began), err
}

// explain adds the remedy to an error that has one among the flags.
func explain(err error) error {
	if errors.Is(err, engine.ErrMemory) {
		return fmt.Errorf("%w (see --memory)", err)
	}
	return err
}
