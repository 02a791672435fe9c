package breaker

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/bitboard/internal/cube"
	"lifebench/bitboard/internal/reference"
)

// makerWins is the plain search of the Maker-Breaker game, with Maker to move.
func makerWins(lines []uint64, maker, breaker uint64, known map[[2]uint64]bool) bool {
	var cells uint64
	for _, line := range lines {
		if line&breaker == 0 {
			if cube.Count(line&^maker) <= 1 {
				return true
			}
			cells |= line &^ maker
		}
	}
	wins, ok := known[[2]uint64{maker, breaker}]
	if ok {
		return wins
	}
	for _, move := range reference.Cells(cells) {
		wins = true
		for _, reply := range reference.Cells(cells &^ move) {
			if wins = makerWins(lines, maker|move, breaker|reply, known); !wins {
				break
			}
		}
		if wins {
			break
		}
	}
	known[[2]uint64{maker, breaker}] = wins
	return wins
}

// randomGame draws lines that cross often, on at most 12 empty cells.
func randomGame(random *rand.Rand) (stones uint64, open cube.LineSet) {
	for {
		var empty uint64
		for cube.Count(empty) < 12 {
			line := cube.Lines[random.IntN(cube.NumLines)]
			if empty == 0 || cube.Count(line&empty) > random.IntN(2) || random.IntN(50) == 0 {
				empty |= line &^ cube.Bit(random.IntN(64)) &^ (random.Uint64() & random.Uint64())
			}
		}
		open = cube.LineSet{}
		for _, a := range reference.Cells(empty) {
			for _, b := range reference.Cells(empty & (a - 1)) {
				if line := cube.Through[cube.First(a)].And(cube.Through[cube.First(b)]); cube.Count(line.Cells()&empty) > 2 || random.IntN(10) == 0 {
					open = open.Or(line)
				}
			}
		}
		if cube.Count(empty) == 12 && open.Len() >= 5 {
			return ^empty, open
		}
	}
}

func TestBreakerHoldsOnlyWhereThePlainSearchAgrees(t *testing.T) {
	random, search := rand.New(rand.NewPCG(1, 1)), Search{Table: NewTable(1 << 12)}
	var held, missed, lost, searched int
	games := 600
	if testing.Short() {
		games = 150
	}
	for range games {
		stones, open := randomGame(random)
		before := search.Nodes
		holds := search.MakerToMove(stones, open, 1<<20) == Holds
		wins := makerWins(open.Append(nil), stones, 0, map[[2]uint64]bool{})
		require.False(t, holds && wins, "stones %#x, lines %#x", stones, open.Append(nil))
		switch {
		case wins:
			lost++
		case !holds:
			missed++
		case search.Nodes > before+1:
			searched++
		default:
			held++
		}
	}
	t.Log(held, searched, missed, lost)
	assert.Greater(t, min(held, lost), games/10)
	assert.Positive(t, searched)
	assert.Less(t, missed, games/20)
}

func TestPairingFollowsHallsTheorem(t *testing.T) {
	random, found := rand.New(rand.NewPCG(2, 2)), map[bool]int{}
	for range 3000 {
		mover, waiter := reference.Balanced(random, 26+random.IntN(8))
		g := game{stones: mover}
		for _, line := range reference.Lines {
			if line&waiter == 0 {
				g.lines = append(g.lines, line)
			}
		}
		if !g.reduce() || len(g.lines) == 0 || len(g.lines) > 12 {
			continue
		}
		want := true // every set of lines has two cells for each
		for set := range uint64(1) << len(g.lines) {
			var cells uint64
			for rest := set; rest != 0; rest &= rest - 1 {
				cells |= g.lines[cube.First(rest)] & g.cells
			}
			want = want && cube.Count(cells) >= 2*cube.Count(set)
		}
		require.Equal(t, want, new(pairing).exists(&g))
		found[want]++
	}
	assert.Greater(t, min(found[true], found[false]), 20)
}
