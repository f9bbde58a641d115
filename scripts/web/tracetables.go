package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
)

// Go's linker describes every function to the runtime, and no flag leaves any of that out. The garbage collector and panics
// need a part. The rest gives stack traces their names, lines, arguments and inlined calls, and is a fifth of the download.
//
// The layout is private to each release. To follow a new one, compare these constants with pcHeader and moduledata in
// runtime/symtab.go, _func in runtime/runtime2.go, and the numbers in internal/abi/symtab.go.
const (
	knownRelease = "go1.26"
	headerStart  = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// These count words of eight bytes, in pcHeader and then in moduledata.
	functionCountWord = 1
	namesWord         = 4
	unitsWord         = 5
	pcTablesWord      = 7
	functionsWord     = 8
	funcDataWord      = 40

	// These count bytes, in _func.
	nameAt          = 4
	stackSizesAt    = 16
	filesAt         = 20
	linesAt         = 24
	pcDataCountAt   = 28
	unitAt          = 32
	firstLineAt     = 36
	kindAt          = 40
	funcDataCountAt = 43
	listsAt         = 44

	wrapperKind = 23 // FuncIDWrapper

	noName, noPCData, noFuncData = 0, 0, 1<<32 - 1
)

var (
	// tracePCData is UnsafePoint, which needs signals, InlTreeIndex and ArgLiveIndex.
	tracePCData = []int{0, 2, 3}
	// traceFuncData is InlTree, ArgInfo and ArgLiveInfo.
	traceFuncData = []int{3, 5, 6}
)

// clearTraceTables sets to zero what only stack traces read, in a module's first memory. Nothing moves.
func clearTraceTables(memory []byte) error {
	if !strings.HasPrefix(runtime.Version()+".", knownRelease+".") {
		fmt.Fprintf(os.Stderr, "scripts/web: the module is larger than it need be, since only the tables of %s are known\n",
			knownRelease)
		return nil
	}
	header := bytes.Index(memory, []byte(headerStart))
	if header < 0 {
		return errUnknownLayout
	}
	word := func(start, index int) int { return int(binary.LittleEndian.Uint64(memory[start+8*index:])) }
	table := func(index int) int { return header + word(header, index) }
	// The moduledata starts with the addresses of the header and of the names.
	addresses := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(header)), uint64(table(namesWord)))
	moduleData := bytes.Index(memory, addresses)
	if moduleData < 0 {
		return errUnknownLayout
	}

	pcTables, funcData, names := uses{}, uses{}, uses{}
	functions := memory[table(functionsWord):]
	for i := range word(header, functionCountWord) {
		function := functions[field(functions, 8*i+4):]
		name := memory[table(namesWord)+field(function, nameAt):]
		// The runtime reads the name of a wrapper to word its panic, and knows two functions of reflect by theirs.
		names.visit(function[nameAt:], function[kindAt] == wrapperKind || bytes.HasPrefix(name, []byte("reflect.m")), noName)
		stripFunction(function, pcTables, funcData)
	}
	pcTables.clearUnneeded(memory[table(pcTablesWord):])
	funcData.clearUnneeded(memory[word(moduleData, funcDataWord):])
	at := 0
	for name := range bytes.SplitAfterSeq(memory[table(namesWord):table(unitsWord)], []byte{0}) {
		if !names[at] {
			clear(name)
		}
		at += len(name)
	}
	clear(memory[table(unitsWord):table(pcTablesWord)]) // the names of files
	return nil
}

func field(record []byte, at int) int { return int(binary.LittleEndian.Uint32(record[at:])) }

// stripFunction unlinks one function from its tables for traces, and notes which tables it still needs.
func stripFunction(function []byte, pcTables, funcData uses) {
	pcTables.visit(function[stackSizesAt:], true, noPCData)
	pcTables.visit(function[filesAt:], false, noPCData)
	pcTables.visit(function[linesAt:], false, noPCData)
	clear(function[unitAt:][:4])
	clear(function[firstLineAt:][:4])
	pcDataCount := field(function, pcDataCountAt)
	for i := range pcDataCount {
		pcTables.visit(function[listsAt+4*i:], !slices.Contains(tracePCData, i), noPCData)
	}
	for i := range int(function[funcDataCountAt]) {
		funcData.visit(function[listsAt+4*(pcDataCount+i):], !slices.Contains(traceFuncData, i), noFuncData)
	}
}

// uses says, by their offsets, whether tables that lie end to end are needed. Functions share equal tables.
type uses map[int]bool

// visit notes a reference to a table, and sets it to none unless it is needed.
func (u uses) visit(reference []byte, needed bool, none uint32) {
	if binary.LittleEndian.Uint32(reference) == none {
		return
	}
	offset := field(reference, 0)
	u[offset] = u[offset] || needed
	if !needed {
		binary.LittleEndian.PutUint32(reference, none)
	}
}

// clearUnneeded spares the last table, whose end is not known.
func (u uses) clearUnneeded(tables []byte) {
	offsets := slices.Sorted(maps.Keys(u))
	for i := 1; i < len(offsets); i++ {
		if !u[offsets[i-1]] {
			clear(tables[offsets[i-1]:offsets[i]])
		}
	}
}
