package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"strings"

	"mote/play"
)

// reservedNames stand for the kinds of event, since a mote_event has no field for one.
var reservedNames = [...]string{
	play.Failed: C.MOTE_EVENT_FAILED, play.Dropped: C.MOTE_EVENT_DROPPED,
	play.Warned: C.MOTE_EVENT_WARNED, play.Lost: C.MOTE_EVENT_LOST,
}

// artistsEventName keeps a name apart from the reserved ones.
func artistsEventName(name string) string {
	if strings.HasPrefix(name, "@") {
		return "@" + name
	}
	return name
}

func nameAndCause(e *play.Event) (name, cause string) {
	if e.Kind == play.Notified {
		return artistsEventName(e.Name), ""
	}
	return reservedNames[e.Kind], e.Name
}

//export goEvents
func goEvents(handle C.mote_world, out *C.mote_event, capacity C.size_t) C.size_t {
	return list(handle, out, capacity, func(w *world, into []C.mote_event) (int, error) {
		var next [1]play.Event
		w.causes = w.causes[:0]
		for i := 0; i < len(into) && w.play.Events(next[:]) > 0; i++ {
			e := &next[0]
			name, cause := nameAndCause(e)
			w.causes = append(w.causes, cause)
			into[i] = C.mote_event{
				instance: C.mote_instance(e.Instance.ID()), name: w.texts.name(name), time: C.double(e.Time),
				position: cVector(e.Position), value: cVector(e.Value),
			}
		}
		return len(w.causes), nil
	})
}

//export goEventCause
func goEventCause(handle C.mote_world, index C.size_t) (cause *C.const_char) {
	call(handle, func(w *world) error {
		if index >= C.size_t(len(w.causes)) {
			return fmt.Errorf("there is no event %d: the last mote_events took %d", index, len(w.causes))
		}
		writeText(w.texts.cause, messageSize, w.causes[index])
		cause = w.texts.cause
		return nil
	})
	return cause
}
