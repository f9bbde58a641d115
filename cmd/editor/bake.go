package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"mote/internal/asset"
	"mote/internal/atomicfile"
	"mote/internal/cache"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/runner"
	"mote/internal/timeline"
)

func bakeCommand() *cobra.Command {
	flags := simulationFlags{purpose: asset.ForSimulating}
	var given effect.Cache
	var output string
	cmd := &cobra.Command{
		Use:   "bake FILE -o CACHE.motecache",
		Short: "Write the whole duration to a cache file",
		Long: "Bake simulates the effect once, and writes a cache from which --cache reads any frame at once.\n" +
			"Looks may be changed afterwards. A cache of any other particles is refused.",
		Example: "  mote bake fountain -o fountain.motecache\n" +
			"  mote render fountain --time 3 --cache fountain.motecache -o fountain.png",
		Args: cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if extension := strings.ToLower(filepath.Ext(output)); extension == ".mote" || extension == ".motefx" {
				return fmt.Errorf("bake writes a cache, so the output cannot be named %q", output)
			}
			return nil
		},
		RunE: job(func(cmd *cobra.Command, args []string) error {
			return flags.withEffect(cmd, args[0], func(s *openEffect) error {
				settings := effect.Cache{
					Tolerance: cmp.Or(given.Tolerance, s.doc.Cache.Tolerance),
					MaxGap:    cmp.Or(given.MaxGap, s.doc.Cache.MaxGap),
				}
				return interruptible(func(ctx context.Context) error { return s.bake(ctx, settings, output) })
			})
		}),
	}
	flags.addTo(cmd)
	addFlag(cmd, "tolerance", "METRES", "", "how far a cached particle may be from its true place (default: the effect's, or 0.001)",
		numberWithin(&given.Tolerance, effect.MinTolerance, effect.MaxTolerance))
	addFlag(cmd, "max-gap", "FRAMES", "",
		fmt.Sprintf("the most frames between a particle's keys; over %[1]d acts as %[1]d (default: the effect's, or 16)",
			cache.LongestSpan),
		wholeNumber(&given.MaxGap, 1, effect.MaxMaxGap))
	cmd.Flags().StringVarP(&output, "output", "o", "", "the cache `FILE` to write (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (s *openEffect) bake(ctx context.Context, settings effect.Cache, output string) error {
	if frames := s.doc.Duration * s.doc.FPS; frames >= runner.MostSteps {
		return fmt.Errorf(`%s: cannot bake %.0f frames: the most is %d steps, so lower the "duration" or the "fps"`,
			s.effect.File, frames, runner.MostSteps)
	}
	if err := s.checkOutput(output); err != nil {
		return err
	}
	var warnings diag.Problems
	shown := newProgress(s.cmd.ErrOrStderr(), "Baking")
	err := atomicfile.Write(output, func(w io.Writer) (err error) {
		warnings, err = timeline.Bake(ctx, s.effect, w,
			timeline.BakeOptions{Cache: settings, Threads: s.flags.threads, Device: s.device, Progress: shown.show})
		return err
	})
	shown.close()
	warn(s.cmd, warnings)
	if problem, ofEffect := errors.AsType[diag.Problem](err); ofEffect {
		return problem
	}
	return err
}
