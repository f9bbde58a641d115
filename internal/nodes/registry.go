// Package nodes is the library of node types.
//
// A type is one call to declare: its inputs, its search words, its gizmo, and a function that emits IR. An input is read
// with At for the particle, at its moment, so the same input serves a birth, the middle of a step or a frame being drawn:
//
//	var _ = declare("force.gravity", "Gravity", "Accelerates every particle alike.", func(n *definition) {
//		n.SearchWords = "fall weight"
//		n.Gizmo = &lower.Gizmo{Aim: "acceleration"}
//		acceleration := n.Vector("acceleration", xyz{0, -9.81, 0}, "The pull.", unit("m/s²"))
//		n.Behaves(behavior{Accelerate: acceleration.At})
//	})
package nodes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
)

// All holds every node type. It is not changed once the program has started.
var All = schema.Library{}

// categories gives the menu category for the first part of a type's name, in menu order.
var categories = [][2]string{
	{"system", "Systems"}, {"emitter", "Emitters"}, {"force", "Forces"}, {"modifier", "Modifiers"},
	{"cull", "Modifiers"}, {"event", "Events"}, {"action", "Actions"}, {"spring", "Actions"},
	{"shape", "Shapes"}, {"value", "Values"},
	{"render", "Renderers"}, {"scene", "Renderers"}, {"instance", "Structure"}, {"group", "Structure"},
	{"script", "Structure"},
}

func categoryIndex(name string) int {
	prefix, _, _ := strings.Cut(name, ".")
	return slices.IndexFunc(categories, func(f [2]string) bool { return f[0] == prefix })
}

// declare returns a value only so that a file can call it outside any function.
func declare(name, title, doc string, build func(n *definition)) struct{} { //nolint:unparam // see above
	All[name] = lower.Define(schema.Type{Name: name, Title: title, Category: categories[categoryIndex(name)][1], Doc: doc}, build)
	return struct{}{}
}

// Types returns every node type, in menu order.
func Types() []*schema.Type {
	return slices.SortedFunc(maps.Values(All), func(a, b *schema.Type) int {
		return cmp.Or(categoryIndex(a.Name)-categoryIndex(b.Name), cmp.Compare(a.Name, b.Name))
	})
}

// Lookup returns the named type, or nil.
func Lookup(name string) *schema.Type { return All[name] }
