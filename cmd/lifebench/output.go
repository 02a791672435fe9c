package main

import (
	"io"

	"github.com/spf13/cobra"

	"lifebench/cmd/internal/atomicfile"
	"lifebench/cmd/internal/cli"
	"lifebench/engine"
	"lifebench/engine/format"
)

// An output is the flags that say where the final pattern goes.
type output struct {
	path, formatName string
	region           *engine.Rect
	format           format.Format
}

func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.path, "out", "", "write the final pattern to `FILE` (.rle or .rle.gz), or - for standard output")
	cmd.Flags().StringVar(&o.formatName, "format", "", "write the format `NAME` (rle or rle.gz), whatever the extension")
	addFlag(cmd, &o.region, parseRegion, "region", "write only the cells in `X,Y,W,H`")
	complete(cmd, "format", []string{"rle", "rle.gz"})
}

// prepare finds out, before a long run, whether its result can be written.
func (o *output) prepare(cmd *cobra.Command) (err error) {
	if o.path == "" {
		if cmd.Flags().Changed("out") || o.formatName != "" || o.region != nil {
			return cli.Usagef("give --out a file, or - for standard output; --format and --region need it")
		}
		return nil
	}
	if o.format, err = format.Choose(o.path, o.formatName); err != nil {
		return cli.Usagef("%w", err)
	}
	if o.isStandardOutput() {
		return nil
	}
	return atomicfile.Check(o.path)
}

func (o *output) isStandardOutput() bool { return o.path == "-" }

func (o *output) write(cmd *cobra.Command, p *engine.Pattern) error {
	if o.region != nil {
		p = p.Crop(*o.region)
	}
	switch {
	case o.path == "":
		return nil
	case o.isStandardOutput():
		return o.format.Write(cmd.OutOrStdout(), p)
	default:
		return atomicfile.Write(o.path, func(w io.Writer) error { return o.format.Write(w, p) })
	}
}
