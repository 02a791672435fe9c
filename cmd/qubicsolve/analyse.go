package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifebench/bitboard"
	"lifebench/bitboard/solver"
	"lifebench/cmd/internal/cli"
	"lifebench/cmd/qubicsolve/internal/lines"
)

type analyser struct {
	searchFlags
	allMoves, asJSON bool
	solver           *solver.Solver
}

func analyseCommand() *cobra.Command {
	var a analyser
	cmd := &cobra.Command{
		Use:     "analyse [POSITION | -]",
		Aliases: []string{"analyze"},
		Short:   "Find a position's value, its best move and the line that shows it",
		Long: `Find a position's value, its best move and the line that shows it.

The value is for the side to move. It is win, loss or draw only when proven. At the
time limit or Ctrl-C it is unknown, with the best move so far.

With -, read one position a line from standard input and print one answer a line.
Empty lines and those that start with # are skipped.

` + notationHelp,
		Example: `  qubicsolve analyse 1,0,0 2,1,1
  qubicsolve analyse xo1x8x8o41o --all-moves --time 1m
  qubicsolve analyse - --json < positions.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			a.solver = solver.New(a.options(cmd))
			if len(args) == 1 && args[0] == "-" {
				return a.batch(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
			}
			p, err := parsePosition(args)
			if err != nil {
				return err
			}
			return a.answer(cmd.Context(), cmd.OutOrStdout(), p, report.page)
		},
	}
	a.add(cmd, 10*time.Second, "a position")
	a.addNoBook(cmd)
	cmd.Flags().BoolVar(&a.allMoves, "all-moves", false, "value every move")
	addJSONFlag(cmd, &a.asJSON)
	return cmd
}

func (a *analyser) answer(ctx context.Context, out io.Writer, p bitboard.Position, text func(report) string) error {
	ctx, cancel := a.limit(ctx)
	defer cancel()
	r, start := report{position: p}, time.Now()
	if a.allMoves {
		r.Analysis, r.moves = a.solver.AnalyseMoves(ctx, p, nil)
	} else {
		r.Analysis = a.solver.Analyse(ctx, p)
	}
	r.seconds = time.Since(start).Seconds()
	a.status.Clear()
	if a.asJSON {
		return cli.WriteJSON(out, r.json(a.allMoves))
	}
	_, err := fmt.Fprintln(out, text(r))
	return err
}

func (a *analyser) batch(ctx context.Context, in io.Reader, out io.Writer) error {
	input := lines.NewReader(ctx, in)
	var bad int
	var firstBad error
	for number := 1; ; number++ {
		line, err := input.Next()
		switch {
		case errors.Is(err, io.EOF) && bad > 0:
			return fmt.Errorf("%d of the positions could not be read; the first is on %w", bad, firstBad)
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, lines.ErrTooLong):
		case err != nil:
			return err
		case line == "" || strings.HasPrefix(line, "#"):
			continue
		}
		var p bitboard.Position
		if err == nil {
			p, err = bitboard.Parse(line)
		}
		if err == nil {
			err = a.answer(ctx, out, p, report.row)
		} else {
			err = fmt.Errorf("line %d: %w", number, err)
			if bad++; bad == 1 {
				firstBad = err
			}
			err = a.reject(out, err)
		}
		if err != nil {
			return err
		}
	}
}

// reject prints the answer to a bad line.
func (a *analyser) reject(out io.Writer, cause error) error {
	if a.asJSON {
		return cli.WriteJSON(out, map[string]string{"error": cause.Error()})
	}
	_, err := fmt.Fprintf(out, "error: %v\n", cause)
	return err
}
