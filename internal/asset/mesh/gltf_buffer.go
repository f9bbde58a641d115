package mesh

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"mote/internal/asset/vfs"
)

// buffer loads a buffer when it is first needed, so one that holds only animation may be missing.
func (r *gltfReader) buffer(index int) ([]byte, error) {
	if data, loaded := r.buffers[index]; loaded {
		return data, nil
	}
	buffer, err := element(r.Buffers, "buffer", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	switch {
	case isDataURI(buffer.URI):
		data, _, err = decodeDataURI(buffer.URI)
	case buffer.URI != "":
		var file vfs.File
		file, err = r.locateURI(buffer.URI)
		if err == nil {
			data, err = r.read(file)
		}
	case index == 0 && r.chunk != nil:
		data = r.chunk
	default:
		err = errors.New("it has neither a uri nor a binary chunk")
	}
	if err != nil {
		return nil, fmt.Errorf("buffer %d: %w", index, err)
	}
	if int64(len(data)) < int64(buffer.ByteLength) {
		return nil, fmt.Errorf("buffer %d (%.60q) is cut short: it has %d of its %d bytes",
			index, buffer.URI, len(data), buffer.ByteLength)
	}
	r.buffers[index] = data[:buffer.ByteLength]
	return r.buffers[index], nil
}

// view returns a buffer view's bytes, and its stride, which is 0 if they are tightly packed.
func (r *gltfReader) view(index int) (data []byte, stride int, err error) {
	view, err := element(r.BufferViews, "bufferView", index)
	if err != nil {
		return nil, 0, err
	}
	data, err = r.buffer(view.Buffer)
	if err != nil {
		return nil, 0, err
	}
	end := uint64(view.ByteOffset) + uint64(view.ByteLength)
	if end > uint64(len(data)) {
		return nil, 0, fmt.Errorf("bufferView %d runs past the end of buffer %d", index, view.Buffer)
	}
	return data[view.ByteOffset:end], int(view.ByteStride), nil
}

// locateURI also tries the name as written, since some exporters leave a percent sign unescaped.
func (r *gltfReader) locateURI(uri string) (vfs.File, error) {
	if name, err := url.PathUnescape(uri); err == nil {
		if file, err := r.locate(r.file, name); err == nil {
			return file, nil
		}
	}
	return r.locate(r.file, uri)
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func decodeDataURI(uri string) (data []byte, mime string, err error) {
	header, payload, _ := strings.Cut(uri[len("data:"):], ",")
	mime, _, _ = strings.Cut(header, ";")
	payload, err = url.PathUnescape(payload)
	if err == nil {
		if strings.HasSuffix(header, ";base64") {
			data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
		} else {
			data = []byte(payload)
		}
	}
	if err != nil {
		return nil, "", fmt.Errorf("its data URI is damaged: %w", err)
	}
	return data, mime, nil
}
