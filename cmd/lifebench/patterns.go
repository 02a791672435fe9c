package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"lifebench/cmd/internal/cli"
	"lifebench/engine/library"
)

type patternJSON struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Discoverer  string `json:"discoverer,omitempty"`
	Year        int    `json:"year,omitempty"`
}

func patternsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "patterns",
		Short:   "List the built-in patterns",
		Example: "  lifebench patterns\n  lifebench run --pattern acorn --gens 5206",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				var list []patternJSON
				for _, e := range library.Entries() {
					list = append(list, patternJSON{e.Name, e.Description, e.Discoverer, e.Year})
				}
				return cli.WriteJSON(cmd.OutOrStdout(), map[string]any{"patterns": list})
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, e := range library.Entries() {
				fmt.Fprintf(table, "%s\t%s, %d\t%s\n", e.Name, e.Discoverer, e.Year, e.Description)
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
