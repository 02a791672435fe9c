// Package proof reads, writes and checks proofs that one side wins a Qubic
// position. It imports the rules of the game and none of the solver's search, so
// that a fault there cannot pass unseen here.
//
// A proof file has the layout of Oren Patashnik's dictionary: a header, a line
// of dashes, then one entry a line.
//
//	format: 1
//	position: ................................................................
//	winner: x
//	-----------------------------------------
//	 0
//	x14o 12
package proof

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lifebench/bitboard"
)

const (
	formatVersion = "1"
	largestFile   = 256 << 20 // some ten million entries
)

// A Proof claims that Winner wins Position, whoever is to move.
type Proof struct {
	Position bitboard.Position
	Winner   bitboard.Player
	Entries  []Entry
}

// An Entry is a strategic move: the winner's move in a position and in all its
// symmetric images.
type Entry struct {
	Position bitboard.Position
	Move     bitboard.Cell
}

// Write writes the proof file.
func (p *Proof) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "format: %s\nposition: %v\nwinner: %v\n%s\n", formatVersion, p.Position, p.Winner, strings.Repeat("-", 41))
	for _, e := range p.Entries {
		fmt.Fprintf(out, "%s %d\n", e.Position.Compact(), int(e.Move))
	}
	return out.Flush()
}

// Read reads a proof file. Without our header lines, the proof is for x from the
// empty board. Read checks only the form; Verify checks the claim.
func Read(r io.Reader) (*Proof, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), largestFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > largestFile {
		return nil, errors.New("a proof file is at most 256 MiB")
	}
	p, inHeader, number := new(Proof), true, 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		number++
		switch line = strings.TrimSpace(line); {
		case line == "":
		case len(line) >= 3 && strings.Trim(line, "-") == "":
			inHeader = false
		case inHeader:
			err = p.readHeader(line)
		default:
			err = p.readEntry(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if inHeader {
		return nil, errors.New("not a proof file: no line of dashes ends the header")
	}
	return p, nil
}

// readHeader ignores all but our three lines, since a header is free text.
func (p *Proof) readHeader(line string) (err error) {
	name, value, found := strings.Cut(strings.ToLower(line), ":")
	if !found {
		return nil
	}
	switch value = strings.TrimSpace(value); strings.TrimSpace(name) {
	case "format":
		if value != formatVersion {
			return fmt.Errorf("the proof has format %.20q, and this program reads format %s", value, formatVersion)
		}
	case "position":
		p.Position, err = bitboard.Parse(value)
	case "winner":
		switch value {
		case "x":
			p.Winner = bitboard.X
		case "o":
			p.Winner = bitboard.O
		default:
			return fmt.Errorf("the winner is %.20q, not x or o", value)
		}
	}
	return err
}

func (p *Proof) readEntry(line string) error {
	split := strings.LastIndexAny(line, " \t") + 1 // the empty board leaves only the move
	board := line[:split]
	cell, err := strconv.Atoi(line[split:])
	if err != nil || !strings.ContainsAny(board, "xoXO") && strings.ContainsAny(board, "0123456789") {
		return fmt.Errorf("cannot read %.80q: an entry is a position, a space, and a cell number", line)
	}
	position, err := bitboard.Parse(board)
	if err != nil {
		return err
	}
	entry := Entry{position, bitboard.Cell(cell)}
	p.Entries = append(p.Entries, entry)
	return entry.check(p.Winner)
}

func (e Entry) check(winner bitboard.Player) error {
	if mover := e.Position.ToMove(); mover != winner {
		return fmt.Errorf("%v is to move in %v, but the proof is for %v", mover, e.Position, winner)
	}
	if _, err := e.Position.Play(e.Move); err != nil {
		return fmt.Errorf("move %d cannot be played in %v: %w", int(e.Move), e.Position, err)
	}
	return nil
}
