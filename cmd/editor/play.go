package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"mote/internal/diag"
	"mote/internal/ui"
)

func playCommand() *cobra.Command {
	var flags simulationFlags
	cmd := &cobra.Command{
		Use:   "play FILE",
		Short: "Loop an effect alone in a window",
		Long: "Play loops the effect in real time, from its camera. It needs a display.\n" +
			"Space pauses, Escape closes, dragging orbits, right-dragging pans and scrolling zooms.",
		Example: "  mote play fountain\n  mote play sparks.mote --backend gpu --set jet.rate=5000",
		Args:    cobra.ExactArgs(1),
		RunE:    job(func(cmd *cobra.Command, args []string) error { return play(cmd, args[0], &flags) }),
	}
	flags.addTo(cmd)
	return cmd
}

func play(cmd *cobra.Command, name string, flags *simulationFlags) error {
	doc, compiled, err := flags.open(cmd, name)
	if err != nil {
		return err
	}
	err = ui.Play(ui.PlayOptions{
		Name: filepath.Base(name), Document: doc, Effect: compiled, Threads: flags.threads, GPU: flags.backend == "gpu",
		Warn: func(problems diag.Problems) { warn(cmd, problems) },
	})
	if _, namesFile := errors.AsType[diag.Problems](err); err == nil || namesFile {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
