package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifebench/cmd/internal/cli"
	"lifebench/engine"
)

func kernelsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "kernels",
		Short:   "List the kernels that this machine can run, fastest first",
		Example: "  lifebench kernels --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return cli.WriteJSON(cmd.OutOrStdout(), struct {
					Kernels []string `json:"kernels"`
					GPU     *string  `json:"gpu"`
				}{Kernels: engine.Kernels()})
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(engine.Kernels(), "\n"))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
