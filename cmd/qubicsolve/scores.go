package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lifebench/bitboard"
	"lifebench/cmd/internal/cli"
	"lifebench/cmd/qubicsolve/internal/view"
)

type scoresJSON struct {
	ToMove   string         `json:"to_move"`
	Scores   [64]*int       `json:"scores"`
	BestCell *bitboard.Cell `json:"best_cell"`
	Finished bool           `json:"finished,omitempty"`
}

func scoresCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "scores [POSITION]",
		Short: "Show the heuristic score of every cell",
		Long:  "Show the heuristic score of every cell as a heat map, and the scorer's choice.\n\n" + notationHelp,
		Example: `  qubicsolve scores
  qubicsolve scores 1,0,0 2,1,1 --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := parsePosition(args)
			if err != nil {
				return err
			}
			out, scores, best := cmd.OutOrStdout(), p.Scores(), p.ScorerMove()
			if asJSON {
				result := scoresJSON{ToMove: p.ToMove().String(), BestCell: cellOrNull(best), Finished: p.Finished()}
				for cell := range scores {
					if p.Empty()>>cell&1 != 0 {
						result.Scores[cell] = &scores[cell]
					}
				}
				return cli.WriteJSON(out, result)
			}
			summary := view.Result(p)
			if !p.Finished() {
				summary = fmt.Sprintf("%v to move. The scorer plays %v (cell %d), which scores %d.", p.ToMove(), best, int(best), scores[best])
			}
			_, err = fmt.Fprintf(out, "%s\n%s\n", view.HeatMap(p, view.Colourful(out)), summary)
			return err
		},
	}
	addJSONFlag(cmd, &asJSON)
	return cmd
}
