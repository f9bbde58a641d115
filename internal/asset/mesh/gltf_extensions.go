package mesh

import (
	"fmt"
	"slices"
	"strings"
)

const (
	dracoExtension      = "KHR_draco_mesh_compression"
	visibilityExtension = "KHR_node_visibility"
)

// readExtensions are those that change the triangles, and are understood.
var readExtensions = []string{"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", visibilityExtension}

// harmlessSubjects mark the extensions that do not change triangles. One follows the vendor's prefix in such a name.
var harmlessSubjects = []string{
	"materials_", "texture_", "lights_", "techniques_", "packing_", "blend", // looks
	"animation_", "interactivity", "node_selectability", "node_hoverability", "audio", "physics_", "implicit_shapes", // behaviour
	"xmp", "structural_metadata", "mesh_features", "instance_features", "mesh_manifold", "primitive_outline", "lod", // notes
}

// checkExtension refuses a required extension without which the shape might be wrong.
func checkExtension(name string) error {
	_, subject, _ := strings.Cut(name, "_")
	harmless := slices.ContainsFunc(harmlessSubjects, func(start string) bool { return strings.HasPrefix(subject, start) })
	switch {
	case harmless || slices.Contains(readExtensions, name):
		return nil
	case name == dracoExtension:
		return fmt.Errorf("unsupported Draco compression (%s); export without it", name)
	case subject == "meshopt_compression":
		return fmt.Errorf("unsupported meshopt compression (%s); export without it", name)
	}
	return fmt.Errorf("the required extension %.80q is not supported", name)
}
