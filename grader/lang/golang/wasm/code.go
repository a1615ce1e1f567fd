package wasm

// The opcodes that are told apart here (WebAssembly 2.0, section 5.4).
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opI32Load      = 0x28 // the first of the loads and stores
	opI64Load32U   = 0x35
	opI64Store32   = 0x3e // the last of them
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45 // the first of the arithmetic, which has no operands
	opI64Extend32S = 0xc4 // the last of it
	opPrefixed     = 0xfc
)

// A link is an instruction that the linker fills in: a call, or a constant that
// may be an address. It is all that differs between two copies of a function.
type link struct {
	from, to int // in the function's body
	op       byte
	// operand is a function, a signature or the constant.
	operand int64
}

// linksOf reads a function's body. It is not known if it has an instruction that Go did not use when this was written.
func linksOf(body []byte) (links []link, known bool) {
	r := &reader{data: body}
	readList(r, func() byte {
		r.number()      // so many locals,
		return r.byte() // of this type
	})
	for len(r.data) > 0 {
		l := link{from: len(body) - len(r.data)}
		l.op = r.byte()
		l.operand = readOperands(r, l.op)
		l.to = len(body) - len(r.data)
		isAddress := (l.op == opI32Const || l.op == opI64Const) && l.operand >= firstAddress && l.operand < 1<<31
		if isAddress || l.op == opCall || l.op == opCallIndirect {
			links = append(links, l)
		}
	}
	return links, !r.broken
}

// readOperands returns the one that a link would have.
func readOperands(r *reader, op byte) int64 {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect:
	case opBlock, opLoop, opIf:
		if refersToSignature := r.signed() >= 0; refersToSignature {
			r.fail()
		}
	case opBr, opBrIf, opCall, opLocalGet, opLocalSet, opLocalTee, opGlobalGet, opGlobalSet, opMemorySize, opMemoryGrow:
		return int64(r.number())
	case opBrTable:
		readList(r, r.number)
		r.number()
	case opCallIndirect:
		signature := r.number()
		r.number() // the table, of which there is one
		return int64(signature)
	case opI32Const, opI64Const:
		return r.signed()
	case opF32Const:
		r.take(4)
	case opF64Const:
		r.take(8)
	case opPrefixed:
		readPrefixed(r)
	default:
		if op >= opI32Load && op <= opI64Store32 {
			r.number() // the alignment
			r.number() // the offset
		} else if op < opI32Eqz || op > opI64Extend32S {
			r.fail()
		}
	}
	return 0
}

func readPrefixed(r *reader) {
	const (
		lastTruncation = 7
		memoryCopy     = 10
		memoryFill     = 11
	)
	switch op := r.number(); {
	case op == memoryCopy:
		r.take(2)
	case op == memoryFill:
		r.take(1)
	case op > lastTruncation:
		r.fail()
	}
}
