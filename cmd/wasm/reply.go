//go:build wasip1

package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"unsafe"
)

// reply holds the results of the last call, or its error. web/src/reply.ts reads them in the order of writing.
var reply replyWriter

type replyWriter struct{ bytes []byte }

//go:wasmexport replyAddress
func replyAddress() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(reply.bytes)) }

func (r *replyWriter) reset() { r.bytes = r.bytes[:0] }

func (r *replyWriter) bits(x uint64) { r.bytes = binary.LittleEndian.AppendUint64(r.bytes, x) }

func (r *replyWriter) number(x float64) { r.bits(math.Float64bits(x)) }

func (r *replyWriter) count(n int) { r.number(float64(n)) }

func (r *replyWriter) flag(on bool) {
	if on {
		r.count(1)
	} else {
		r.count(0)
	}
}

func (r *replyWriter) floats(values ...float32) {
	for _, x := range values {
		r.number(float64(x))
	}
}

func (r *replyWriter) text(s string) {
	r.count(len(s))
	r.bytes = append(r.bytes, s...)
}

func (r *replyWriter) texts(list []string) {
	r.count(len(list))
	for _, s := range list {
		r.text(s)
	}
}

// succeeds does the work of one call, and replies with its error if it has one.
func succeeds(work func() error) bool {
	reply.reset()
	err := guard(work)
	if err != nil {
		reply.reset()
		reply.text(err.Error())
	}
	if cap(request.bytes) > usualRequest {
		request.bytes = nil
	}
	return err == nil
}

// guard turns a panic into an error, since one that reached JavaScript would end the module.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Mote: %v", cause)
		}
	}()
	return work()
}
