package script

import (
	"maps"
	"slices"

	"go.starlark.net/syntax"
)

// Starlark counts any operation as one step, even one that makes a gigabyte. So a script's tree is rewritten
// to call these functions, which charge the meter for each operand first. No script can spell their names.
const (
	weighName  = "$weigh"  // pays for a value, and returns it
	methodName = "$method" // puts a method on the meter
	placeName  = "$place"  // returns its argument; an error in a loop has a line only if the loop makes a call
	ownerName  = "$owner"  // the two halves of x[i] in x[i] += y
	indexName  = "$index"
)

func operatorName(op syntax.Token) string { return "$" + op.String() }

// updateName is that of the function which pays for x op= y, and returns y.
func updateName(op syntax.Token) string { return "$update" + op.String() }

var (
	comparisons = []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}
	updates     = map[syntax.Token]syntax.Token{
		syntax.PLUS_EQ: syntax.PLUS, syntax.MINUS_EQ: syntax.MINUS, syntax.STAR_EQ: syntax.STAR, syntax.SLASH_EQ: syntax.SLASH,
		syntax.SLASHSLASH_EQ: syntax.SLASHSLASH, syntax.PERCENT_EQ: syntax.PERCENT,
		syntax.AMP_EQ: syntax.AMP, syntax.PIPE_EQ: syntax.PIPE,
		syntax.CIRCUMFLEX_EQ: syntax.CIRCUMFLEX, syntax.LTLT_EQ: syntax.LTLT, syntax.GTGT_EQ: syntax.GTGT,
	}
	// operators are all that are rewritten as calls.
	operators = slices.Concat(comparisons, []syntax.Token{syntax.IN, syntax.NOT_IN}, slices.Collect(maps.Values(updates)))
)

type rewriter struct {
	texts []*syntax.Literal // every string literal
	depth int
	fault *Error
}

func named(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: at}
}

func call(name string, at syntax.Position, arguments ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: named(name, at), Lparen: at, Args: arguments, Rparen: at}
}

func (w *rewriter) block(statements []syntax.Stmt) (block []syntax.Stmt) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			block = append(block, w.assignment(s)...)
		case *syntax.DefStmt:
			w.parameters(s.Params)
			s.Body = w.block(s.Body)
		case *syntax.ExprStmt:
			s.X = w.expression(s.X)
		case *syntax.IfStmt:
			s.Cond, s.True, s.False = w.expression(s.Cond), w.block(s.True), w.block(s.False)
		case *syntax.ForStmt:
			s.Vars, s.X, s.Body = w.target(s.Vars), w.expression(s.X), w.block(s.Body)
		case *syntax.WhileStmt:
			s.Cond, s.Body = call(placeName, s.While, w.expression(s.Cond)), w.block(s.Body)
		case *syntax.ReturnStmt:
			s.Result = w.expression(s.Result)
		case *syntax.LoadStmt:
			w.fault = &Error{int(s.Load.Line), "a script cannot load anything; the math module is there already"}
		}
		block = append(block, statement)
	}
	return block
}

// assignment rewrites an assignment, and returns any new statements that must come before it.
func (w *rewriter) assignment(s *syntax.AssignStmt) (before []syntax.Stmt) {
	s.LHS, s.RHS = w.target(s.LHS), w.expression(s.RHS)
	op, updating := updates[s.Op]
	if !updating {
		return nil
	}
	at := s.OpPos
	switch target := s.LHS.(type) {
	case *syntax.Ident:
		s.RHS = call(updateName(op), at, named(target.Name, at), s.RHS)
	case *syntax.IndexExpr:
		before = []syntax.Stmt{
			&syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: named(ownerName, at), RHS: target.X},
			&syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: named(indexName, at), RHS: target.Y},
		}
		target.X, target.Y = named(ownerName, at), named(indexName, at)
		current := &syntax.IndexExpr{X: named(ownerName, at), Lbrack: at, Y: named(indexName, at), Rbrack: at}
		s.RHS = call(updateName(op), at, current, s.RHS)
	case *syntax.DotExpr:
		w.fault = &Error{int(at.Line), "a field cannot be assigned to"}
	}
	return before
}

// target rewrites what is assigned to.
func (w *rewriter) target(e syntax.Expr) syntax.Expr {
	var parts []syntax.Expr
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return w.target(e.X)
	case *syntax.IndexExpr:
		return w.expression(e)
	case *syntax.DotExpr:
		e.X = w.expression(e.X)
	case *syntax.TupleExpr:
		parts = e.List
	case *syntax.ListExpr:
		parts = e.List
	}
	for i, part := range parts {
		parts[i] = w.target(part)
	}
	return e
}

func (w *rewriter) parameters(all []syntax.Expr) {
	for _, p := range all {
		if withDefault, ok := p.(*syntax.BinaryExpr); ok {
			withDefault.Y = w.expression(withDefault.Y)
		}
	}
}

func (w *rewriter) each(all []syntax.Expr) {
	for i, e := range all {
		all[i] = w.expression(e)
	}
}

// weighed rewrites an expression whose value will be hashed or copied, so that its size is paid for.
func (w *rewriter) weighed(e syntax.Expr, at syntax.Position) syntax.Expr {
	if literal, ok := e.(*syntax.Literal); ok && len(literal.Raw) < longestCause {
		return w.expression(e)
	}
	return call(weighName, at, w.expression(e))
}

func (w *rewriter) expression(e syntax.Expr) syntax.Expr {
	const deepest = 1000
	defer func() { w.depth-- }()
	w.depth++
	if w.depth > deepest && e != nil {
		w.fault = &Error{int(syntax.Start(e).Line), "the expression is too long"}
		return e
	}
	switch e := e.(type) {
	case *syntax.Literal:
		if e.Token == syntax.STRING {
			w.texts = append(w.texts, e)
		}
	case *syntax.BinaryExpr:
		// The parser also gives a named argument, name=value, as a BinaryExpr.
		e.X, e.Y = w.expression(e.X), w.expression(e.Y)
		if !slices.Contains([]syntax.Token{syntax.AND, syntax.OR, syntax.EQ}, e.Op) {
			return call(operatorName(e.Op), e.OpPos, e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		if e.Op == syntax.STAR || e.Op == syntax.STARSTAR {
			e.X = w.weighed(e.X, e.OpPos)
		} else {
			e.X = w.expression(e.X)
		}
	case *syntax.CallExpr:
		e.Fn = w.expression(e.Fn)
		w.each(e.Args)
	case *syntax.DotExpr:
		e.X = w.expression(e.X)
		return call(methodName, e.Dot, e)
	case *syntax.IndexExpr:
		e.X, e.Y = w.expression(e.X), w.weighed(e.Y, e.Lbrack)
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = w.expression(e.X), w.expression(e.Lo), w.expression(e.Hi), w.expression(e.Step)
		return call(weighName, e.Lbrack, e)
	case *syntax.DictEntry:
		e.Key, e.Value = w.weighed(e.Key, e.Colon), w.expression(e.Value)
	default:
		w.within(e)
	}
	return e
}

// within rewrites the parts of an expression that costs no more than its steps.
func (w *rewriter) within(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		e.X = w.expression(e.X)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = w.expression(e.Cond), w.expression(e.True), w.expression(e.False)
	case *syntax.DictExpr:
		w.each(e.List)
	case *syntax.ListExpr:
		w.each(e.List)
	case *syntax.TupleExpr:
		w.each(e.List)
	case *syntax.LambdaExpr:
		w.parameters(e.Params)
		e.Body = w.expression(e.Body)
	case *syntax.Comprehension:
		e.Body = w.expression(e.Body)
		for _, clause := range e.Clauses {
			switch c := clause.(type) {
			case *syntax.ForClause:
				c.Vars, c.X = w.target(c.Vars), w.expression(c.X)
			case *syntax.IfClause:
				c.Cond = w.expression(c.Cond)
			}
		}
	}
}
