// Package typeface holds the interface's font: Inter 4, under the licence in OFL.txt.
//
// It is cut down to Latin, Greek, Cyrillic, punctuation and mathematics, with no layout tables.
// The digits are the tabular ones, so that a changing number stands still.
package typeface

import _ "embed"

// Regular is the OpenType file for running text.
//
//go:embed Inter-Regular.otf
var Regular []byte

// Medium is the OpenType file for titles.
//
//go:embed Inter-Medium.otf
var Medium []byte
