package main

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// web/test/module.test.ts holds the whole trimmed module to the linker's.

func TestDataComesBackAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var memory []byte
		for _, zeros := range rapid.SliceOf(rapid.IntRange(0, 9000)).Draw(t, "gaps") {
			memory = append(append(memory, make([]byte, zeros)...), rapid.ByteMin(1).Draw(t, "byte"))
		}
		got, err := readData(writeData(memory))
		if err != nil || !bytes.Equal(got, memory) {
			t.Fatalf("%d bytes came back as %d others: %v", len(memory), len(got), err)
		}
	})
}

func TestAStrangeModuleIsRefused(t *testing.T) {
	const header = "\x00asm\x01\x00\x00\x00"
	for name, module := range map[string]string{
		"no header":         "\x00as",
		"a cut section":     header + "\x01\x05\x00",
		"a cut function":    header + "\x03\x02\x01\x00" + "\x0a\x02\x01\x09",
		"a passive segment": header + "\x0b\x03\x01\x01\x00",
	} {
		if _, err := trim([]byte(module)); !errors.Is(err, errUnknownLayout) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

// function has Go's form, with three parts. The first holds the given code.
func function(first ...instruction) []instruction {
	block, end := with(opBlock, noResult), bare(opEnd)
	code := []instruction{
		block, with(opLoop, noResult), block, block, block, with(opLocalGet, 0), {opBranchTable, []byte{2, 0, 1, 2}}, end,
	}
	return append(append(code, first...), end, end, end, end, constant(opConstant, 1), end)
}

func jump(part, depth int) []instruction {
	return []instruction{constant(opConstant, part), with(opLocalSet, 0), with(opBranch, depth)}
}

func TestRewrites(t *testing.T) {
	inIf := func(code ...instruction) []instruction {
		return append(append([]instruction{with(opIf, noResult)}, code...), bare(opEnd))
	}
	sum := func(number instruction) []instruction {
		return []instruction{bare(opWiden), number, bare(opAdd64), bare(opNarrow)}
	}
	// With nothing to want, the code must stay as it is.
	for name, c := range map[string]struct{ given, want []instruction }{
		"a jump forward":           {jump(2, 2), []instruction{with(opBranch, 1)}},
		"a conditional jump":       {inIf(jump(1, 3)...), []instruction{with(opBranchIf, 0)}},
		"a jump back":              {given: jump(0, 2)},
		"another read of the part": {given: append(jump(2, 2), with(opLocalGet, 0))},
		"a bare branch back":       {given: append(jump(2, 2), with(opBranch, 2))},
		"an unknown instruction":   {given: append(jump(2, 2), bare(0xfd))},
		"leaving":                  {[]instruction{with(opBranchIf, 3)}, inIf(constant(opConstant, 1), bare(opReturn))},
		"a sum":                    {sum(constant(opConstant64, 64)), []instruction{constant(opConstant, 64), bare(opAdd)}},
		"a large sum":              {given: sum(constant(opConstant64, 1<<31))},
	} {
		if c.want == nil {
			c.want = c.given
		}
		got := rewriteFunction(encode([]byte{0}, function(c.given...)), true)
		if diff := cmp.Diff(encode([]byte{0}, function(c.want...)), got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestReturnAddressesShareALocal(t *testing.T) {
	const upper = leastAddress + 5<<partBits
	call := []instruction{{opStore64, []byte{3, 0}}, constant(opConstant, 0), with(opCall, 9)}
	given := encode([]byte{2, 1, type32, 3, type64}, []instruction{with(opLocalGet, 2), constant(opConstant64, upper+7)})
	want := encode([]byte{3, 1, type32, 1, type64, 3, type64}, []instruction{
		constant(opConstant64, upper), with(opLocalSet, 2),
		with(opLocalGet, 3), with(opLocalGet, 2), constant(opConstant64, 7), bare(opAdd64),
	})
	if diff := cmp.Diff(encode(want, call), rewriteFunction(encode(given, call), true)); diff != "" {
		t.Error(diff)
	}
}
