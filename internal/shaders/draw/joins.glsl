// Says which records a strand joins. trail.go, of package nodes, describes tips and legs.

// A strand is joined across this many particles in a row that have died.
const int mostSkipped = 7;

// As look.Woven and the constants after it.
const uint wovenFlag = 1u, cutFlag = 2u, tipFlag = 4u;
const int placeShift = 8;

bool withinReach(Record r, Record other) { return distance(other.position, r.position) <= setting(r.layer, LONGEST); }

// tipOf is the tip of a record's trail, if the record is among the last before it, or else -1.
int tipOf(Record r) {
	uint place = r.shape.w >> placeShift, low = r.id.x - (place - 1u);
	int index = place == 0u ? -1 : recordWithID(uvec2(low, r.id.y - uint(low > r.id.x) + 1u + r.shape.z), r.layer);
	if (index < 0) {
		return -1;
	}
	Record tip = recordAt(index);
	bool recent = (tip.shape.w >> placeShift) - place < uint(mostSkipped + 1) * r.shape.y;
	// A shorter link would have no direction but that of rounding.
	bool apart = distance(tip.position, r.position) > 1e-3 * r.size;
	return recent && apart && withinReach(r, tip) ? index : -1;
}

// joined is the next record of a strand, forwards or backwards, or -1. Nothing is found from a tip.
int joined(Record r, int way) {
	if ((r.shape.w & tipFlag) != 0u) {
		return -1;
	}
	for (int ahead = 1; ahead <= ((r.shape.w & wovenFlag) != 0u ? 1 : mostSkipped + 1); ahead++) {
		int index = neighbour(r, way * ahead * int(r.shape.y));
		if (index >= 0) {
			Record other = recordAt(index);
			if (other.shape.z != r.shape.z) {
				break;
			}
			bool whole = ((way > 0 ? r.shape.w : other.shape.w) & cutFlag) == 0u;
			return whole && withinReach(r, other) ? index : -1;
		}
	}
	return way > 0 ? tipOf(r) : -1;
}
