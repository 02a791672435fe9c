package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifebench/bitboard"
	"lifebench/bitboard/solver"
	"lifebench/cmd/internal/cli"
	"lifebench/cmd/qubicsolve/internal/view"
)

func reviewCommand() *cobra.Command {
	var flags searchFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "review MOVES",
		Short: "Value each move of a game, and mark those that lost a win or a draw",
		Long: `Value each move of a game, and mark those that lost a win or a draw.

MOVES are the game from its start, each as layer,row,col or as a cell number.
A move is marked only when its loss is proven.`,
		Example: `  qubicsolve review 1,0,0 2,1,1 1,0,1 1,0,2
  qubicsolve review 0 21 1 2 --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			moves, err := bitboard.ParseMoves(strings.Join(args, " "))
			if err != nil {
				return fmt.Errorf("bad game: %w", err)
			}
			review, err := solver.New(flags.options(cmd)).Review(cmd.Context(), moves, flags.time.orForever())
			if flags.status.Clear(); err != nil {
				return err
			}
			if asJSON {
				return cli.WriteJSON(cmd.OutOrStdout(), map[string]any{"moves": reviewJSON(review)})
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), view.Review(review))
			return err
		},
	}
	flags.add(cmd, 5*time.Second, "each position")
	flags.addNoBook(cmd)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

type reviewedJSON struct {
	Ply    int           `json:"ply"`
	Player string        `json:"player"`
	Cell   bitboard.Cell `json:"cell"`
	Move   string        `json:"move"`
	Before string        `json:"before"`
	outcomeJSON
	Lost       *string        `json:"lost"`
	BetterCell *bitboard.Cell `json:"better_cell"`
}

func reviewJSON(review []solver.ReviewedMove) []reviewedJSON {
	moves := make([]reviewedJSON, len(review))
	for i, m := range review {
		moves[i] = reviewedJSON{
			Ply: i + 1, Player: bitboard.Player(i % 2).String(), Cell: m.Cell, Move: m.Cell.String(),
			Before: m.Before.Value().String(), outcomeJSON: newOutcomeJSON(m.After), BetterCell: cellOrNull(m.Better),
		}
		if m.Lost != solver.Unknown {
			moves[i].Lost = new(m.Lost.String())
		}
	}
	return moves
}
