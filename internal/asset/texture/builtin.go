package texture

import "sync"

type namedPainting struct {
	name string
	painting
}

// paintings is filled on first use, so that a program which only plays exported effects links no painter.
var paintings struct {
	once        sync.Once
	builtIns    []namedPainting
	placeholder painting
}

// builtIns is in the order of menus.
func builtIns() []namedPainting {
	paintings.once.Do(listPaintings)
	return paintings.builtIns
}

func listPaintings() {
	paintings.placeholder = still(checker)
	paintings.builtIns = []namedPainting{
		{"soft", still(softDot)},
		{"square", still(square)},
		{"spark", still(spark)},
		{"flare", still(flare)},
		{"ring", still(ring)},
		{"smoke", prepared(smoke)},
		{"smoke_animated", loop(smokeAt)},
		{"flame", prepared(flame)},
		{"flame_animated", loop(flameAt)},
		{"lava", still(lava)},
		{"bubble", still(bubble)},
		{"snowflake", still(snowflake)},
		{"raindrop", still(raindrop)},
		{"beam", still(beam)},
		{"strand", still(strand)},
		{"flag", still(flag)},
		{"plaid", still(plaid)},
		{"rope", still(rope)},
		{"cloud", levelled(cloud, 0.5)},
		{"cells", levelled(cells, 0.15)},
		{"streaks", levelled(streaks, 0.5)},
		{"slash", still(slash)},
		{"runes", still(runes)},
		{"hexagons", still(hexagons)},
		{"logo", still(logo)},
	}
}

// painting is a sheet that is painted on first use.
type painting struct {
	side, frames int
	sheet        func() *Sheet
}

func still(paint painter) painting { return prepared(func() painter { return paint }) }

// prepared is for a still whose painter has work to do first.
func prepared(prepare func() painter) painting {
	return painting{stillSide, 1, sync.OnceValue(func() *Sheet { return paintStill(prepare()) })}
}

func loop(moment animation) painting {
	return painting{frameSide, animationFrames, sync.OnceValue(func() *Sheet { return paintLoop(moment) })}
}

// BuiltIn returns the built-in texture of that name, or nil. It is painted once, on first use by any goroutine.
func BuiltIn(name string) *Sheet {
	for _, builtIn := range builtIns() {
		if builtIn.name == name {
			return builtIn.sheet()
		}
	}
	return nil
}

// BlankBuiltIn is BuiltIn for work that draws nothing: the sheet has its size, and no pixels.
func BlankBuiltIn(name string) *Sheet {
	for _, builtIn := range builtIns() {
		if builtIn.name == name {
			return &Sheet{Width: builtIn.side, Height: builtIn.side, Frames: builtIn.frames}
		}
	}
	return nil
}

// Names lists the built-in textures, with "soft" first.
func Names() []string {
	names := make([]string, len(builtIns()))
	for i, builtIn := range builtIns() {
		names[i] = builtIn.name
	}
	return names
}

// Placeholder returns a magenta and dark checker, to stand for a file that cannot be read.
func Placeholder() *Sheet {
	paintings.once.Do(listPaintings)
	return paintings.placeholder.sheet()
}
