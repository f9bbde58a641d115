// Command editor is Mote: the editor, and the commands that run effects without it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/prefs"
	"mote/internal/sysmem"
	"mote/internal/ui"
	"mote/internal/ui/session"
)

// version is set by the Makefile.
var version = "dev"

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// Window systems want their calls from the first thread.
func init() { runtime.LockOSThread() }

func main() {
	sysmem.LimitHeap()
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// jobError marks a failure of the work itself, which has another exit status than wrong usage.
type jobError struct{ error }

// errReported is the error of a job that has printed its own.
var errReported = errors.New("already reported")

func job(do func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := do(cmd, args); err != nil {
			return jobError{err}
		}
		return nil
	}
}

func run(args []string, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	failure, isJob := errors.AsType[jobError](err)
	if !isJob {
		fmt.Fprintf(stderr, "mote: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		return exitUsage
	}
	if !errors.Is(failure.error, errReported) {
		fmt.Fprintln(stderr, err)
	}
	return exitFailure
}

func rootCommand() *cobra.Command {
	var options ui.Options
	root := &cobra.Command{
		Use:   "mote [FILE]",
		Short: "A particle-effect editor",
		Long: "Mote is a particle-effect editor. With no command it opens FILE, or the start screen, in a window.\n" +
			"All commands but play work without a display.\n\n" +
			"Wherever FILE is taken, a bundle (.motefx) or the name of a built-in example works too:\n  " +
			strings.Join(assets.Examples(), ", "),
		Example:       "  mote sparks.mote\n  mote render fountain --time 3 -o fountain.png",
		Version:       version,
		Args:          editorArguments,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: job(func(_ *cobra.Command, args []string) error {
			name := assets.DefaultExample
			if len(args) > 0 {
				name = args[0]
			}
			var err error
			if data, ok := assets.Example(name); ok && (len(args) == 0 || !isFile(name)) {
				options.Document, err = effect.Parse(name, data)
			} else {
				options.Path = name
				options.Document, err = effect.Load(name)
			}
			if err != nil {
				return err
			}
			options.Preferences = prefs.DefaultPath()
			options.Autosaves, options.Welcome = session.StateFolder(), len(args) == 0
			return ui.Run(options)
		}),
		SuggestionsMinimumDistance: 2,
	}
	addThreadsFlag(root, &options.Threads)
	addMaxParticlesFlag(root, &options.MaxParticles)
	addFlag(root, "cache-memory", "MIB", "", "the memory for the editor's cache, beyond which it goes to disk (default: 2048)",
		wholeNumber(&options.CacheMiB, 1, 1<<24))
	addBackendFlag(root, &options.Backend, "", "where the editor simulates (default: a real GPU if there is one)")
	root.AddCommand(playCommand(), checkCommand(), nodesCommand(), dumpCommand(),
		bakeCommand(), renderCommand(), exportCommand(), benchCommand())
	return root
}

// editorArguments tells a mistyped command from a file.
func editorArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	_, isExample := assets.Example(args[0])
	if len(args) == 1 && (isExample || isFile(args[0]) || strings.ContainsAny(args[0], `./\`)) {
		return nil
	}
	if isExample || isFile(args[0]) {
		return errors.New("the editor opens one file at a time")
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %q?", args[0], near[0])
	}
	return fmt.Errorf("%q is no command, file or example", args[0])
}
