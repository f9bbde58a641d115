package shaders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mote/internal/kernel"
	"mote/internal/look"
)

// MaterialPrelude declares what a printed material is written against. It and the material are valid both as GLSL 3.30 and
// as GLSL ES 3.00. The functions that it leaves undefined say where a host keeps the material's data.
func MaterialPrelude() string {
	text, _ := drawFiles.ReadFile("draw/material.glsl") // it is embedded
	return string(text)
}

// surfaceMembers and shadeMembers name the words of look.SurfacePorts and look.ShadePorts in material.glsl.
var (
	surfaceMembers = members("uv.xy", "position.xyz", "normal.xyz", "view.xyz", "local.xyz", "color.rgba", "gap")
	shadeMembers   = members("color.rgba", "erosion", "uv.xy", "point.xyz", "normal.xyz")
)

func members(vectors ...string) (words []string) {
	for _, vector := range vectors {
		name, components, _ := strings.Cut(vector, ".")
		if components == "" {
			words = append(words, name)
		}
		for _, c := range components {
			words = append(words, name+"."+string(c))
		}
	}
	return words
}

// MaterialBody prints one stage of a shader as the body of a function of `Surface s` and `inout Shade o`.
// The text holds the code's structure alone: no name, text or number of an artist's is in it.
func MaterialBody(shader *look.Shader, stage look.Stage) string {
	k := shader.Stages[stage]
	var text strings.Builder
	fetched, values := map[string]bool{}, make([]expression, len(k.Code))
	// fetch reads four words at a time, and each four once.
	fetch := func(of kind, function string, index int) expression {
		name := function + strconv.Itoa(index/4)
		if !fetched[name] {
			fetched[name] = true
			fmt.Fprintf(&text, "\t%s %s = %s(%d);\n", [...]string{word: "uvec4", number: "vec4"}[of], name, function, index/4)
		}
		return expression{of, name + "." + "xyzw"[index%4:][:1]}
	}
	for r, in := range k.Code {
		name, a := "v"+strconv.Itoa(r), values[in.Args[0]]
		var v expression
		switch in.Op {
		case kernel.OpConst:
			values[r] = literal(in.Imm)
			continue
		case kernel.OpInput:
			values[r] = materialInput(shader, k.Inputs[in.Imm], fetch)
			continue
		case kernel.OpCall:
			call := k.Calls[in.Imm]
			sampling := call.Intrinsic.(look.Sampling)
			fmt.Fprintf(&text, "\tvec4 %s = sampled(%d, vec2(finite(%s), finite(%s)));\n", name,
				slices.Index(shader.Samplings(), sampling), values[call.Args[0]].as(number), values[call.Args[1]].as(number))
			values[r] = expression{number, name}
			continue
		case kernel.OpResult:
			v = expression{number, a.text + "[" + strconv.Itoa(int(in.Imm)) + "]"}
		case kernel.OpGather:
			v = expression{word, fmt.Sprintf("gathered(%d, %s)", slices.Index(shader.Tables(), k.Tables[in.Imm]), a.as(word))}
		default:
			v = operation(in.Op, a, values[in.Args[1]], values[in.Args[2]])
		}
		fmt.Fprintf(&text, "\t%s%s = %s;\n", strings.TrimPrefix(declarations[v.kind], "precise "), name, v.text)
		values[r] = expression{v.kind, name}
	}
	for _, out := range k.Outputs {
		place, _ := look.PortNumber(out.Port, look.ShadePrefix)
		fmt.Fprintf(&text, "\to.%s = finite(%s);\n", shadeMembers[place], values[out.Ref].as(number))
	}
	return text.String()
}

func materialInput(shader *look.Shader, port string, fetch func(of kind, function string, index int) expression) expression {
	if index, ok := look.PortNumber(port, look.SharedPrefix); ok {
		return fetch(word, "sharedWords", index)
	}
	index, isCarried := look.PortNumber(port, look.CarriedPrefix)
	switch {
	case !isCarried:
		index, _ = look.PortNumber(port, look.SurfacePrefix)
		return expression{number, "s." + surfaceMembers[index]}
	case shader.Carried[index]:
		return fetch(number, "carriedNumbers", index)
	}
	return fetch(word, "carriedWords", index)
}

// MaterialSwitch prints a function that runs one of some bodies, which are numbered from 1.
func MaterialSwitch(name string, bodies []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "void %s(int which, Surface s, inout Shade o) {\n", name)
	for i, body := range bodies {
		fmt.Fprintf(&text, "if (which == %d) {\n%s}\n", i+1, body)
	}
	return text.String() + "}\n"
}
