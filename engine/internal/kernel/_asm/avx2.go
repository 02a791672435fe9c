package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"lifebench/engine/internal/circuit"
)

const vectorBytes = 32

// avx2 writes assembly. Its wires are vector registers or memory operands.
type avx2 struct {
	*build.Context
	masks reg.Register
	// sameRegister maps a virtual register to one whose place it must take.
	sameRegister map[operand.Op]operand.Op
	constants    map[string]operand.Mem
	labels       int
}

func generateAVX2() (assembly, stubs []byte, err error) {
	a := &avx2{Context: build.NewContext(), sameRegister: map[operand.Op]operand.Op{}, constants: map[string]operand.Mem{}}
	a.ConstraintExpr("!purego")
	for _, rule := range rules {
		a.stepRows(rule)
		a.stepTiles(rule, evenVisit)
		a.stepTiles(rule, oddVisit)
		a.stepLeaves(rule)
	}
	file, err := a.Result()
	if err != nil {
		return nil, nil, err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	a.mergeRegisters(file)
	if err := pass.Compile.Execute(file); err != nil {
		return nil, nil, err
	}
	config := printer.Config{Name: "the program in _asm", Pkg: "kernel"}
	assembly, assemblyErr := printer.NewGoAsm(config).Print(file)
	stubs, stubsErr := printer.NewStubs(config).Print(file)
	return assembly, bytes.ReplaceAll(stubs, []byte("kernel."), nil), errors.Join(assemblyErr, stubsErr)
}

// function begins a function, whose last parameter is the masks.
func (a *avx2) function(name, parameters string) {
	// Stand-ins for package kernel's types, which cannot be loaded before it is generated.
	kernel := types.NewPackage("kernel", "kernel")
	for _, name := range []string{"Layout", "Window", "FourLeaves", "Leaf", "masks"} {
		typeName := types.NewTypeName(token.NoPos, kernel, name, nil)
		types.NewNamed(typeName, types.NewStruct(nil, nil), nil)
		kernel.Scope().Insert(typeName)
	}
	signature, err := gotypes.ParseSignatureInPackage(kernel, "func("+parameters+", masks *masks)")
	if err != nil {
		panic(err)
	}
	a.Function(name)
	a.Signature(signature)
	a.Pragma("noescape")
	a.masks, a.labels = a.parameter("masks"), 0
}

func (a *avx2) parameter(name string) reg.Register { return a.Load(a.Param(name), a.GP64()) }

func (a *avx2) newLabel(name string) operand.LabelRef {
	a.labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, a.labels))
}

// loop emits a walk; its advance jumps to the label that it is given. The body is
// unrolled twice, so that the footing ends up where it began without a move.
func (a *avx2) loop(w walk, advance func(midPair bool, exit operand.LabelRef)) {
	again, exit := a.newLabel("walk"), a.newLabel("walked")
	w.gates = a
	w.advance = func(midPair bool) { advance(midPair, exit) }
	before := w.start()
	a.Label(string(again))
	after := w.twoPlaces(w.twoPlaces(before))
	for i, wire := range after.wires() {
		a.sameRegister[wire.(operand.Op)] = before.wires()[i].(operand.Op)
	}
	a.JMP(again)
	a.Label(string(exit))
}

func (a *avx2) mergeRegisters(file *ir.File) {
	for _, function := range file.Functions() {
		for _, instruction := range function.Instructions() {
			for _, operands := range [][]operand.Op{instruction.Operands, instruction.Inputs, instruction.Outputs} {
				for i, op := range operands {
					if other, ok := a.sameRegister[op]; ok {
						operands[i] = other
					}
				}
			}
		}
	}
}

// constant returns a vector of four words in read-only memory.
func (a *avx2) constant(name string, words ...uint64) operand.Mem {
	if _, ok := a.constants[name]; !ok {
		a.constants[name] = a.StaticGlobal(name)
		a.DataAttributes(build.RODATA | build.NOPTR)
		for i := range vectorBytes / 8 {
			a.AppendDatum(operand.U64(words[i%len(words)]))
		}
	}
	return a.constants[name]
}

// op emits an instruction whose last operand is a new register, and returns that.
func (a *avx2) op(instruction func(...operand.Op), inputs ...circuit.Wire) operand.Op {
	var operands []operand.Op
	for _, input := range inputs {
		operands = append(operands, input.(operand.Op))
	}
	result := a.YMM()
	instruction(append(operands, result)...)
	return result
}

// binary adapts the instructions that avo gives a fixed number of operands to op.
func binary(instruction func(x, y, result operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

func (a *avx2) inRegister(w circuit.Wire) operand.Op {
	if operand.IsMem(w.(operand.Op)) {
		return a.op(func(ops ...operand.Op) { a.VMOVDQU(ops[0], ops[1]) }, w)
	}
	return w.(operand.Op)
}

// symmetric emits a gate whose inputs may be swapped; only the first can be in memory.
func (a *avx2) symmetric(instruction func(x, y, result operand.Op), x, y circuit.Wire) operand.Op {
	if operand.IsMem(y.(operand.Op)) {
		x, y = y, x
	}
	return a.op(binary(instruction), x, a.inRegister(y))
}

func (a *avx2) And(x, y circuit.Wire) circuit.Wire { return a.symmetric(a.VPAND, x, y) }
func (a *avx2) Or(x, y circuit.Wire) circuit.Wire  { return a.symmetric(a.VPOR, x, y) }
func (a *avx2) Xor(x, y circuit.Wire) circuit.Wire { return a.symmetric(a.VPXOR, x, y) }

func (a *avx2) AndNot(x, y circuit.Wire) circuit.Wire {
	return a.op(binary(a.VPANDN), x, a.inRegister(y))
}

func (a *avx2) Mask(index int) circuit.Wire {
	return operand.Mem{Base: a.masks, Disp: index * vectorBytes}
}
