package main

import (
	"errors"
	"fmt"
	"io"
	"os"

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
	cmd.Flags().StringVar(&o.path, "out", "", "write the final pattern to `FILE` (.rle or .mc, each also with .gz), or - for standard output")
	cmd.Flags().StringVar(&o.formatName, "format", "", "write the format `NAME` (rle, rle.gz, mc or mc.gz), whatever the extension")
	addFlag(cmd, &o.region, parseRegion, "region", "write only the cells in `X,Y,W,H`")
	complete(cmd, "format", []string{"rle", "rle.gz", "mc", "mc.gz"})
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

func (o *output) write(cmd *cobra.Command, p *engine.Pattern, costly bool) error {
	if o.region != nil {
		p = p.Crop(*o.region)
	}
	switch {
	case o.path == "":
		return nil
	case o.isStandardOutput():
		return o.format.Write(cmd.OutOrStdout(), p)
	default:
		err := atomicfile.Write(o.path, func(w io.Writer) error { return o.format.Write(w, p) })
		if costly && errors.Is(err, format.ErrTooLarge) {
			return errors.Join(err, rescue(cmd, o.path+".mc", p))
		}
		return err
	}
}

// rescue saves a pattern as a macrocell file, unless that would replace one.
func rescue(cmd *cobra.Command, path string, p *engine.Pattern) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, so the pattern was not saved there", path)
	}
	macrocell, err := format.Choose(path, "")
	if err == nil {
		err = atomicfile.Write(path, func(w io.Writer) error { return macrocell.Write(w, p) })
	}
	if err == nil {
		notice(cmd, "saved the pattern in "+path+" instead")
	}
	return err
}
