package picker

import (
	"cmp"
	"slices"
	"strings"

	"mote/internal/effect"
)

// Part is something in a choice that a search can find it by, such as a node's input.
type Part struct {
	Title string
	Help  string
	Pick  func()
}

// How well a choice matches, the best first.
const (
	byWholeTitle = iota
	byName
	byWholePart
	byPart
	byHelp
)

// ranked is a choice that a search has found. Within a tier, a lower rank is better.
type ranked struct {
	Choice
	tier, rank int
}

// plain is a text as it is compared, so that "hit_sparks" finds "Hit sparks".
func plain(text string) string { return strings.ToLower(strings.ReplaceAll(text, "_", " ")) }

// Search returns the choices that hold every word of the query, the best first.
// One that is found by a part names that part, and picks it.
func Search(choices []Choice, query string) []Choice {
	words := strings.Fields(plain(query))
	var found []ranked
	for _, c := range choices {
		if r, ok := c.match(words); ok {
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b ranked) int { return cmp.Or(a.tier-b.tier, a.rank-b.rank) })
	matches := make([]Choice, len(found))
	for i, r := range found {
		matches[i] = r.Choice
	}
	return matches
}

func (c Choice) match(words []string) (ranked, bool) {
	title, r := plain(c.Title), ranked{Choice: c, tier: byName}
	if c.Unlisted {
		r.rank = 1
		if !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(title, word) }) {
			return r, false
		}
	}
	if len(words) > 1 && title == strings.Join(words, " ") {
		r.tier = byWholeTitle
	}
	var rest []string // the words that none of its names has
	for _, word := range words {
		if place := c.placeInNames(word, title); place >= 0 {
			r.rank += place
		} else {
			rest = append(rest, word)
		}
	}
	if len(rest) == 0 {
		return r, true
	}
	if part, whole := c.partWith(rest, words); part != nil {
		r.tier, r.Detail, r.Help, r.Pick = byPart, "input: "+part.Title, cmp.Or(part.Help, c.Help), part.Pick
		if whole {
			r.tier = byWholePart
		}
		if part != &c.Parts[0] { // the first is what the choice is mostly about
			r.rank++
		}
		return r, true
	}
	r.tier = byHelp
	const inHelp, misspelt = 6, 7
	for _, word := range rest {
		switch {
		case strings.Contains(plain(c.Help), word):
			r.rank += inHelp
		case isMisspelling(word, title):
			r.rank += misspelt
		default:
			return r, false
		}
	}
	return r, true
}

// placeInNames ranks a word by where it is found: in the title, then among the synonyms, and in the detail. It is -1 in none.
func (c Choice) placeInNames(word, title string) int {
	return slices.Index([]bool{
		title == word,
		strings.HasPrefix(title, word),
		strings.Contains(title, " "+word),
		strings.Contains(" "+c.Synonyms, " "+word),
		strings.Contains(title, word),
		strings.Contains(plain(c.Detail+" "+c.Group), word),
	}, true)
}

// partWith returns the part that has all of some words, or nil. It prefers one whose whole title is in the query, and says so.
func (c Choice) partWith(words, query []string) (best *Part, whole bool) {
	most := -1
	for i, part := range c.Parts {
		title := " " + plain(part.Title)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(title, " "+word) }) {
			continue
		}
		typed := 0
		if strings.Contains(" "+strings.Join(query, " ")+" ", title+" ") {
			typed = len(title)
		}
		if typed > most {
			best, most = &c.Parts[i], typed
		}
	}
	return best, most > 0
}

func isMisspelling(word, title string) bool {
	const shortest = 5 // a shorter word is near too many others
	if len(word) < shortest {
		return false
	}
	_, near := effect.Nearest(word, strings.Fields(title))
	return near
}
