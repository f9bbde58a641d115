package effect

import (
	"runtime"
	"strings"
	"testing"
)

func TestValuesAreCountedExactly(t *testing.T) {
	// Seven values: the object, the string, the two lists, the two numbers and the empty object.
	const seven = `{"a,[\"": "],:", /* 1, [2] */ "b": [[], -1.5e+3, 2, {},], // 3, 4` + "\n},"
	filled := func(zeros int) string { return "[" + seven + strings.Repeat("0,", zeros) + "]" }
	if problem := checkValueCount(filled(maxValues - 8)); problem != nil {
		t.Errorf("at the limit: %v", problem)
	}
	if problem := checkValueCount(filled(maxValues - 7)); problem == nil || problem.Line != 2 {
		t.Errorf("one past the limit gave %v, want a problem on line 2", problem)
	}
}

func TestTooManyValuesAreRefusedBeforeAnyIsBuilt(t *testing.T) {
	data := []byte(`{"format": 1, "nodes": {}, "x": [` + strings.Repeat("0,", maxValues) + `]}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Parse("big.mote", data)
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), "more than 4000000 values") {
		t.Errorf("got %v", err)
	}
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 3*uint64(len(data)) {
		t.Errorf("refusing %d bytes took %d", len(data), taken)
	}
}
