package timelinepanel

import (
	"strings"
	"testing"

	"mote/internal/ui/model"
)

func TestAFullCacheSaysWhy(t *testing.T) {
	tl := New(nil, &model.Model{}, Host{})
	tl.model.Status.Full, tl.model.Status.Memory, tl.model.Status.Disk = "the disk is full", 3<<19, 5<<30
	if text := tl.cache.details(); !strings.Contains(text, "1.5 MiB in memory, 5.0 GiB on disk\nThe disk is full") {
		t.Errorf("the details are %q", text)
	}
}
