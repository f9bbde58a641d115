// Package play runs Mote's particle effects in a game. It is pure Go, owns no graphics state, and uses the editor's own
// engine, so an effect has the same particles here as it had for the artist.
//
// Export an effect with "mote export FILE --format play". Then:
//
//  1. Make a [World], and [World.Load] the file's bytes. That gives an [Effect], and compiles all that it will need.
//  2. [Effect.Play] it wherever it happens. Each play is an [Instance], with its own place, time, seed and parameters.
//  3. In each frame, move instances and set their parameters, call [World.Update], read [World.Events], and draw.
//
// # Time
//
// An effect takes fixed steps, at the rate that its file states, however long the game's frames are. Between two steps
// its particles are carried forward, so they move smoothly at any frame rate. A move or a new parameter glides over the
// next update, which is what makes trails even.
//
// # Space
//
// Everything that is given or read is in the game's world, in the axes and units of [Settings]. An effect's emitters,
// shapes and fields move with its instance. Gravity and wind do not, and nor do the particles of a system in world space.
//
// # Errors and threads
//
// A call that fails changes nothing. A handle stays safe to use after its instance has ended: calls then return
// [ErrEnded]. One goroutine at a time may use a world and all that belongs to it. Different worlds share nothing.
package play
