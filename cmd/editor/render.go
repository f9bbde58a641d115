package main

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"mote/internal/atomicfile"
	"mote/internal/compile/schema"
	"mote/internal/export"
	"mote/internal/render"
	"mote/internal/runner"
)

func renderCommand() *cobra.Command {
	var flags simulationFlags
	var scene render.Scene
	var output string
	cmd := &cobra.Command{
		Use:   "render FILE --time SECONDS -o PICTURE.png",
		Short: "Draw one frame to a PNG, with no display",
		Long: "Render draws the effect through its camera, as 8-bit sRGB with straight alpha.\n" +
			"The picture is transparent unless it is given a background.",
		Example: "  mote render fountain --time 3 --size 1920x1080 --background '#101218' -o fountain.png",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			// Any other name is probably a mistake, and might overwrite the effect itself.
			if extension := filepath.Ext(output); extension != "" && !strings.EqualFold(extension, ".png") {
				return fmt.Errorf("render writes a PNG, so the output cannot be named %q", output)
			}
			return nil
		},
		RunE: job(func(cmd *cobra.Command, args []string) error {
			return flags.withEffect(cmd, args[0], func(s *openEffect) error {
				if err := s.checkOutput(output); err != nil {
					return err
				}
				var frame runner.Frame
				reader, err := s.reader()
				if err == nil {
					err = reader.DrawAt(flags.time, &frame)
				}
				if err != nil {
					return err
				}
				camera := schema.CameraOverTime(s.doc.Camera)(flags.time)
				scene.Camera, scene.Content = render.NewCamera(camera.Values()), frame.Content
				picture, err := s.draw(scene)
				if err != nil {
					return fmt.Errorf("%s: %w", args[0], err)
				}
				return atomicfile.Write(output, func(w io.Writer) error { return png.Encode(w, picture) })
			})
		}),
	}
	flags.addTo(cmd)
	flags.addTime(cmd)
	addFlag(cmd, "size", "WxH", "1280x720", "the picture's size in pixels", func(text string) error {
		width, height, _ := strings.Cut(strings.ToLower(text), "x")
		if wholeNumber(&scene.Width, 1, export.LargestSide)(width) != nil ||
			wholeNumber(&scene.Height, 1, export.LargestSide)(height) != nil {
			return fmt.Errorf("expected a size such as 1280x720, at most %d a side", export.LargestSide)
		}
		return nil
	})
	addFlag(cmd, "background", "#RRGGBB", "", "an opaque background colour", func(text string) (err error) {
		scene.Background, err = export.ParseColor(text)
		return err
	})
	cmd.Flags().StringVarP(&output, "output", "o", "", "the PNG `FILE` to write (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (s *openEffect) draw(scene render.Scene) (*image.NRGBA, error) {
	if err := s.needContext(); err != nil {
		return nil, err
	}
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	if err := renderer.Draw(scene); err != nil {
		return nil, err
	}
	return renderer.Image()
}
