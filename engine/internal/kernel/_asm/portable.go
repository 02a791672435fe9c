package main

import (
	"bytes"
	"fmt"
	"go/format"
	"strings"

	"lifebench/engine/internal/circuit"
)

// portable writes Go. Its wires are expressions of type uint64.
type portable struct {
	source    bytes.Buffer
	variables int
}

func generatePortable() ([]byte, error) {
	p := new(portable)
	p.line(generatedNotice + "package kernel")
	for _, rule := range rules {
		p.stepRowPair(rule)
		p.stepWindow(rule)
	}
	return format.Source(p.source.Bytes())
}

func (p *portable) stepRowPair(rule circuit.Rule) {
	p.function("stepRowPair%s(a, b, c, d []uint64, %s *masks)", rule)
	p.line("b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]")
	for _, rows := range rowGroups(rule, []string{"a", "b", "c", "d"}) {
		p.loop("len(a)", walk{
			rule: rule,
			sums: func(place int) []circuit.Sum {
				var column []circuit.Wire
				for _, row := range rows {
					column = append(column, p.value("%s", element(row, place)))
				}
				return columnSums(p, column)
			},
			self:  func(track int) circuit.Wire { return element(rows[track+1], 0) },
			store: func(track int, next circuit.Wire) { p.line("%s = %s", element(rows[track], 0), next) },
		})
	}
	p.line("}")
}

func (p *portable) stepWindow(rule circuit.Rule) {
	p.function("stepWindow%s(rows []uint64, %s *masks)", rule)
	p.loop("len(rows)", walk{
		rule: rule,
		sums: func(place int) []circuit.Sum {
			return []circuit.Sum{circuit.AddAcross(p, p.value("%s", element("rows", place)))}
		},
		self:  func(int) circuit.Wire { return element("rows", 0) },
		store: func(_ int, next circuit.Wire) { p.line("%s = %s", element("rows", -1), next) },
	})
	p.line("}")
}

func (p *portable) function(signature string, rule circuit.Rule) {
	masks := "m"
	if rule.Name == circuit.Life.Name {
		masks = "_"
	}
	p.variables = 0
	p.line("\nfunc "+signature+" {", rule.Name, masks)
}

// loop walks from element 1 to the last but one.
func (p *portable) loop(length string, w walk) {
	w.gates = p
	w.advance = func(midPair bool) {
		if midPair {
			p.line("if i++; i >= %s {\nbreak\n}", length)
		}
	}
	p.line("{\ni := 2")
	before := w.start()
	p.line("for ; i < %s; i++ {", length)
	after := w.twoPlaces(before)
	p.line("%s = %s\n}\n}", list(before.wires()), list(after.wires()))
}

// element names a place in a slice. The index i runs one ahead of the cursor,
// which lets the compiler drop most bounds checks.
func element(slice string, place int) string {
	return slice + [...]string{"[i-2]", "[i-1]", "[i]"}[place+1]
}

func list(wires []circuit.Wire) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(wires), "[]"), " ", ", ")
}

func (p *portable) line(format string, args ...any) { fmt.Fprintf(&p.source, format+"\n", args...) }

func (p *portable) value(format string, args ...any) circuit.Wire {
	p.variables++
	name := fmt.Sprintf("w%d", p.variables)
	p.line(name+" := "+format, args...)
	return name
}

func (p *portable) And(a, b circuit.Wire) circuit.Wire    { return p.value("%s & %s", a, b) }
func (p *portable) Or(a, b circuit.Wire) circuit.Wire     { return p.value("%s | %s", a, b) }
func (p *portable) Xor(a, b circuit.Wire) circuit.Wire    { return p.value("%s ^ %s", a, b) }
func (p *portable) AndNot(a, b circuit.Wire) circuit.Wire { return p.value("%s &^ %s", a, b) }
func (p *portable) ShiftUp(a circuit.Wire) circuit.Wire   { return p.value("%s << 1", a) }
func (p *portable) ShiftDown(a circuit.Wire) circuit.Wire { return p.value("%s >> 1", a) }
func (p *portable) Mask(index int) circuit.Wire           { return fmt.Sprintf("m[%d][0]", index) }
