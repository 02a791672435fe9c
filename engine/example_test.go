package engine_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"os"
	"slices"

	"lifebench/engine"
	"lifebench/engine/format"
	"lifebench/engine/library"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A hundred guns each add five cells every 30 generations.
func Example() {
	field := must(library.GunField{Columns: 10, Rows: 10}.Pattern())
	universe := must(engine.New(context.Background(), field, engine.Options{}))
	defer universe.Close()

	check(universe.Advance(context.Background(), big.NewInt(3000), nil))
	fmt.Println(universe.Population())
	// Output: 53600
}

func ExampleUniverse_SetCell() {
	empty := new(engine.Pattern).WithRule(must(engine.ParseRule("B3/S23:T8,8")))
	universe := must(engine.New(context.Background(), empty, engine.Options{}))
	defer universe.Close()

	for x := range int64(3) {
		check(universe.SetCell(big.NewInt(x), big.NewInt(0), 1))
	}
	check(universe.Advance(context.Background(), big.NewInt(1), nil))
	fmt.Println(universe.Bounds())
	// Output: {1 -1 1 3} true
}

func ExampleUniverse_Sample() {
	universe := must(engine.New(context.Background(), must(library.Pattern("lwss")), engine.Options{}))
	defer universe.Close()

	view := engine.Viewport{X: big.NewInt(0), Y: big.NewInt(0), Width: 5, Height: 4}
	for row := range slices.Chunk(must(universe.Sample(view)), view.Width) {
		for _, pixel := range row {
			fmt.Printf("%c", ".O"[pixel.State])
		}
		fmt.Println()
	}
	// Output:
	// .O..O
	// O....
	// O...O
	// OOOO.
}

func ExampleUniverse_Pattern() {
	universe := must(engine.New(context.Background(), must(library.Pattern("glider")), engine.Options{}))
	defer universe.Close()

	check(universe.Advance(context.Background(), big.NewInt(400), nil))
	check(must(format.Choose("glider.rle", "")).Write(os.Stdout, universe.Pattern()))
	// Output:
	// #CXRLE Pos=100,100 Gen=400
	// #N glider
	// #O Richard K. Guy, 1969
	// #C The smallest spaceship: moves one cell diagonally every 4 generations.
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}
