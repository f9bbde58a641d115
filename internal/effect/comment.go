package effect

import "strings"

// CommentText returns a comment as it is read and typed: without the space that follows each line's slashes.
func CommentText(comment string) string {
	return strings.ReplaceAll(strings.TrimPrefix(comment, " "), "\n ", "\n")
}

// commentOf returns the comment for some text, just as a file will give it back: its lines end in LF, with no space before that.
func commentOf(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(strings.ToValidUTF8(text, "\ufffd"))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(" "+line, " \t")
	}
	return strings.Join(lines, "\n")
}

// SetComment gives a node a comment of any text, or with none removes it.
func SetComment(id, text string) Edit {
	return Edit{"Comment", func(d *Document) {
		d.changeNode(id, func(n *Node) { n.Comment = commentOf(text) })
	}}
}

// HeadComment returns the text of the comment at the head of the file.
func (d *Document) HeadComment() string { return CommentText(d.Comments[""]) }

// SetHeadComment is SetComment for the effect as a whole.
func SetHeadComment(text string) Edit {
	return Edit{"Comment", func(d *Document) {
		d.Comments = cloneMap(d.Comments)
		d.Comments[""] = commentOf(text)
	}}
}
