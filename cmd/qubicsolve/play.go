package main

import (
	"time"

	"github.com/spf13/cobra"

	"lifebench/bitboard/solver"
	"lifebench/cmd/internal/cli"
	"lifebench/cmd/qubicsolve/internal/game"
)

func playCommand() *cobra.Command {
	var flags searchFlags
	var level, side, resume string
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play in the terminal, against the computer or another person",
		Long: `Play in the terminal, against the computer or another person.

Type a move as layer,row,col, such as 2,0,3. Undo, hint, save and resume work during
a game. The levels are classic (the scorer alone), easy, medium, hard and perfect,
which always wins when it moves first.`,
		Example: `  qubicsolve play
  qubicsolve play --level perfect --side o
  qubicsolve play --resume qubic-game.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			console := game.Console{Solver: solver.New(flags.options(cmd)), Think: flags.time.orForever(), Thought: flags.status.Clear}
			if console.Level, err = solver.ParseLevel(level); err != nil {
				return cli.Usagef("--level: %w", err)
			}
			if console.Side, err = game.ParseSide(side); err != nil {
				return cli.Usagef("--side: %w", err)
			}
			return console.Run(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), resume)
		},
	}
	flags.add(cmd, 3*time.Second, "a hint or a move of perfect")
	cmd.Flags().StringVar(&level, "level", "medium", "the computer's `LEVEL`: classic, easy, medium, hard or perfect")
	cmd.Flags().StringVar(&side, "side", "x", "your `SIDE`, x or o; x moves first")
	cmd.Flags().StringVar(&resume, "resume", "", "carry on the game saved in `FILE`")
	for name, values := range map[string][]string{"level": {"classic", "easy", "medium", "hard", "perfect"}, "side": {"x", "o"}} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
	}
	return cmd
}
