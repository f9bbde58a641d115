package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/export/studio"
	"mote/internal/triangles"
)

// exportFlags override the export settings in the effect's file.
type exportFlags struct {
	simulationFlags
	format  *export.Format
	output  string
	watch   bool
	options map[string]string
}

func exportCommand() *cobra.Command {
	flags := exportFlags{options: map[string]string{}}
	cmd := &cobra.Command{
		Use:   "export FILE [--format F] [-o PATH] [--watch]",
		Short: "Write the effect for a game, a shot or another program",
		Long: "Export writes the effect in another format, with no display. With no flags it repeats the Export dialog's\n" +
			"last export, which the file keeps; flags override that. In a sequence, #### in PATH is the frame's number.\n\n" +
			formatsHelp(),
		Example: "  mote export sparks.mote\n  mote export fountain --format png --frames 0-59 -o fountain_####.png\n" +
			"  mote export fountain --format video --size 1920x1080 -o fountain.mp4\n" +
			"  mote export sparks.mote -o game/sparks.moteplay --watch",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	flags.addTo(cmd)
	flags.addCache(cmd)
	const formatHelp = "one of the formats above (default: the one that -o's extension stands for, or else the effect's last)"
	addFlag(cmd, "format", "F", "", formatHelp, func(text string) (err error) {
		flags.format, err = export.FormatNamed(text)
		return err
	})
	completions := cobra.FixedCompletions(export.FormatNames(), cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", completions))
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "the `PATH` to write (default: the effect's last)")
	cmd.Flags().BoolVar(&flags.watch, "watch", false, "export again on each save of the effect or its files, until Ctrl+C")
	for _, format := range export.Formats() {
		for _, option := range format.Options {
			if cmd.Flags().Lookup(option.Name) == nil {
				flags.addOption(cmd, option)
			}
		}
	}
	return cmd
}

// addOption leaves the value unchecked, since its range depends on the format.
func (f *exportFlags) addOption(cmd *cobra.Command, option *export.Option) {
	addFlag(cmd, option.Name, option.Placeholder(), "", optionHelp(option.Name), func(text string) error {
		f.options[option.Name] = text
		return nil
	})
	if option.Kind == export.Switch {
		cmd.Flags().Lookup(option.Name).NoOptDefVal = "true"
	}
}

func formatsHelp() string {
	var help strings.Builder
	help.WriteString("Formats:")
	for _, format := range export.Formats() {
		fmt.Fprintf(&help, "\n  %-9s %s", format.Name, format.Help)
	}
	return help.String()
}

// optionHelp has a line for each meaning of a flag, with the formats that give it that one.
func optionHelp(name string) string {
	var lines []string
	users := map[string][]string{}
	for _, format := range export.Formats() {
		if option := format.Option(name); option != nil {
			line := option.Help
			if option.Default != "" && option.Default != "false" {
				line += " (default: " + option.Default + ")"
			}
			users[line] = append(users[line], format.Name)
			if !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.Join(users[line], ", ") + ": " + line
	}
	return strings.Join(lines, "\n")
}

// run exports an effect. An error that is not a jobError counts as wrong usage.
func (f *exportFlags) run(cmd *cobra.Command, name string) error {
	graphics := studio.New()
	defer graphics.Close()
	if f.watch {
		return f.keepExporting(cmd, name, graphics)
	}
	job, err := f.job(name, graphics)
	if err != nil {
		return err
	}
	err = interruptible(func(ctx context.Context) error {
		result, err := runExport(ctx, cmd, job)
		if err == nil {
			printLosses(cmd, name, result.Losses)
		}
		return err
	})
	if err != nil {
		return jobError{err}
	}
	return nil
}

// job reads the effect. Even with an error, it has the Document if that could be read.
func (f *exportFlags) job(name string, graphics export.Graphics) (job export.Job, err error) {
	job = export.Job{
		File: name, Cache: f.cache, GPU: f.backend == "gpu", Threads: f.threads, MaxParticles: f.maxParticles, Graphics: graphics,
	}
	job.Document, err = f.load(name)
	if err != nil {
		return job, jobError{err}
	}
	job.Settings, err = f.applyTo(job.Document, name)
	return job, err
}

// runExport shows a job's progress and its warnings.
func runExport(ctx context.Context, cmd *cobra.Command, job export.Job) (export.Result, error) {
	shown := newProgress(cmd.ErrOrStderr(), "Exporting")
	job.Progress = shown.show
	result, err := export.Run(ctx, job)
	shown.close()
	warn(cmd, result.Warnings)
	return result, err
}

func printLosses(cmd *cobra.Command, name string, losses []triangles.Loss) {
	if len(losses) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s. In a game's plain triangles:\n", name, export.LossesHeading)
	}
	for _, loss := range losses {
		fmt.Fprintf(cmd.ErrOrStderr(), "  %v\n", loss)
	}
}

// applyTo lays the flags over the document's settings.
func (f *exportFlags) applyTo(doc *effect.Document, name string) (settings export.Settings, err error) {
	format := cmp.Or(f.format, export.FormatOf(f.output))
	if format == nil && doc.Export.Format == "" {
		return settings, fmt.Errorf("%s keeps no export settings, so --format and -o are needed", name)
	} else if format == nil {
		format, err = export.FormatNamed(doc.Export.Format)
		if err != nil {
			return settings, jobError{fmt.Errorf(`%s: in "export": %w`, name, err)}
		}
	}
	// Stored options that a flag replaces are dropped unread, so that a faulty one does not stop the export.
	kept := slices.DeleteFunc(slices.Clone(doc.Export.Options[format.Name]), func(field effect.Field) bool {
		_, given := f.options[field.Name]
		return given
	})
	settings, err = export.Stored(effect.SetExport(format.Name, kept).Apply(doc), name, format)
	if err != nil {
		return settings, jobError{err}
	}
	settings.Output = cmp.Or(f.output, settings.Output)
	if settings.Output == "" {
		return settings, errors.New("-o is needed, to say where to write")
	}
	for option, text := range f.options {
		settings = settings.With(option, text)
	}
	err = settings.Check(doc)
	if err != nil && f.output == "" && len(f.options) == 0 {
		err = jobError{fmt.Errorf(`%s: in "export": %w`, name, err)}
	}
	return settings, err
}
