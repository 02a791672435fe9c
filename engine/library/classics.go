package library

var classics = []Entry{
	{"glider", "The smallest spaceship: moves one cell diagonally every 4 generations.", "Richard K. Guy", 1969, `
		.O.
		..O
		OOO`},
	{"lwss", "The lightweight spaceship: moves two cells straight every 4 generations.", "John Conway", 1970, `
		.O..O
		O....
		O...O
		OOOO.`},
	{"pulsar", "An oscillator of period 3.", "John Conway", 1970, `
		..OOO...OOO..
		.............
		O....O.O....O
		O....O.O....O
		O....O.O....O
		..OOO...OOO..
		.............
		..OOO...OOO..
		O....O.O....O
		O....O.O....O
		O....O.O....O
		.............
		..OOO...OOO..`},
	{"gosper-gun", "The first known gun: fires a glider every 30 generations.", "Bill Gosper", 1970, gosperGun},
	{"r-pentomino", "Five cells that settle at generation 1103, with 116.", "John Conway", 1969, `
		.OO
		OO.
		.O.`},
	{"acorn", "Seven cells that settle at generation 5206, with 633.", "Charles Corderman", 1971, `
		.O.....
		...O...
		OO..OOO`},
}

const gosperGun = `
	........................O...........
	......................O.O...........
	............OO......OO............OO
	...........O...O....OO............OO
	OO........O.....O...OO..............
	OO........O...O.OO....O.O...........
	..........O.....O.......O...........
	...........O...O....................
	............OO......................`
