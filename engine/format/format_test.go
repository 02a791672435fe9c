package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"lifebench/engine"
	"lifebench/engine/library"
)

const (
	cleanHeader = "x = 3, y = 14, rule = B3/S23\n"
	cleanBody   = "bo$2bo$3o11$2o!\n"
	clean       = cleanHeader + cleanBody
)

func parse(text string) (*engine.Pattern, error) {
	return Read(strings.NewReader(text), ReadOptions{Name: "f.rle", Memory: 1 << 20})
}

func mustParse(t *testing.T, text string) *engine.Pattern {
	p, err := parse(text)
	require.NoError(t, err, "%.200q", text)
	return p
}

func written(t *testing.T, f Format, p *engine.Pattern) string {
	var out strings.Builder
	require.NoError(t, f.Write(&out, p))
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func utf16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var sameAsClean = map[string]string{
	"CRLF":                  strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                    strings.ReplaceAll("#C old\n"+clean, "\n", "\r"),
	"byte-order mark":       "\ufeff" + clean,
	"UTF-16LE":              utf16(clean, unicode.LittleEndian),
	"UTF-16BE in gzip":      gzipped(utf16(clean, unicode.BigEndian)),
	"Latin-1 comment":       "#O Ren\xe9e\n" + clean,
	"upper case":            strings.ToUpper(clean),
	"tight":                 "x=3,y=14,rule=b3s23\nbo$2bo$3o11$2o!",
	"other separators":      "x = 3;\ty = 14; rule = 23/3;\n" + cleanBody,
	"no-break spaces":       "\u00a0" + strings.ReplaceAll(cleanHeader, " ", "\u00a0") + "\u00a0" + cleanBody,
	"no header":             cleanBody,
	"no header, wrapped":    "bo$2\nbo$3o11$2o!",
	"no rule":               "x = 3, y = 14\n" + cleanBody,
	"no final mark":         strings.TrimSuffix(clean, "!\n") + "\x1a",
	"prose after":           clean + "Found in 1970: 3 boats?\nx = 9, y = 9\n9o!",
	"wrong size":            "x = 0, y = 99999999999999999999999\n" + cleanBody,
	"indented, empty rows":  "\n\n  #C hi \n\n  " + cleanHeader + "\n\n  bo$ 2bo$\n\n3o1\n1$2o !",
	"title":                 "Bob\nWow! A glider, and more\n```\n" + clean + "```\n",
	"comments in the body":  cleanHeader + "#C one\nbo$2bo$\n#C two 5o\n3o11$2o!",
	"multi-state letters":   cleanHeader + ".A$2.A$3A11$2A!",
	"LifeHistory":           "x = 3, y = 14, rule = LifeHistory\nBA$2DC$3E11$AC!",
	"trailing dead cells":   cleanHeader + "bo50b$2bo$3o5$9b6$2o3$!",
	"a line of many blocks": cleanHeader + strings.Repeat(" ", 3*lookAhead) + cleanBody,
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := mustParse(t, clean)
	assert.Equal(t, "#CXRLE Pos=0,0 Gen=0\n"+clean, written(t, Format{}, want))
	for name, text := range sameAsClean {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			p, err := Read(r, ReadOptions{})
			require.NoError(t, err, name)
			assert.Equal(t, want.Hash(), p.Hash(), name)
			assert.Equal(t, "B3/S23", p.Rule().String(), name)
		}
	}
}

var faults = map[string]string{
	"":                            "f.rle:1: the file holds no pattern",
	"#C only\n#C comments":        "f.rle:2: the file holds no pattern",
	cleanHeader:                   "ends before the pattern's body",
	cleanHeader + "bo$\n2bo?$3o!": `f.rle:3: unexpected "?"`,
	"x=1,y=1\r\n\r\no\r\n\r■!":    `f.rle:5: unexpected "■"`,
	cleanHeader + "bo$12\n\n":     "f.rle:2: the pattern ends in the middle of a run",
	cleanHeader + "2C!":           "no state 3",
	cleanHeader + "0o!":           "count is 0",
	cleanHeader + "99999999999999999999999o!":               "larger than 2^59",
	cleanHeader + "500000000000000000b500000000000000000b!": "2^59 cells across",
	"x = 1, y = 1, rule = LifeHistory\nF!":                  "state 6",
	"x = 1, y = 1, rule = NoSuchRule\no!":                   `f.rle:1: rule "NoSuchRule": unknown rule`,
	"#r 23/39\no!":                                          "9 neighbours",
	"x = 1, z = 1\no!":                                      "f.rle:1: the header",
	"#CXRLE Pos=1\n" + clean:                                "not a position",
	"#CXRLE Gen=-1\n" + clean:                               "not a generation",
	"<!DOCTYPE html>\n<p>404</p>":                           "web page",
	"[M2] (golly)\n#R B3/S23\n*$\n":                         "macrocell",
	"!Name: block\nOO\nOO\n":                                "plaintext",
	"OO\nOO\n":                                              "plaintext",
	"#Life 1.06\n0 0\n":                                     "Life 1.05 or 1.06",
	"3 4\n5 6\n":                                            "expected an RLE header",
	gzipped(clean)[:len(gzipped(clean))-3]:                  "cut short",
	gzipped(clean)[:20]:                                     "cut short",
	"#C " + strings.Repeat("long ", maxLine/4):              "longer than",
	gzipped(cleanHeader + strings.Repeat("o$", 1e6)):        "not enough memory",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faults {
		_, err := parse(text)
		assert.ErrorContains(t, err, want, "%.80q", text)
	}
}

func TestReadErrorsAreNotTakenForTheEnd(t *testing.T) {
	broken := errors.New("disk on fire")
	for length := range len(clean) - 2 {
		_, err := Read(io.MultiReader(strings.NewReader(clean[:length]), iotest.ErrReader(broken)), ReadOptions{})
		assert.ErrorIs(t, err, broken)
	}
}

func TestHeaderFields(t *testing.T) {
	p := mustParse(t, "#cxrle pos = -5, 7 gen=1,200\n#N Pair\n#O A. Person\n#C  indented\n#r 23/36\nx=9,y=9\n2$3b2o!")
	assert.Equal(t, "#CXRLE Pos=-2,9 Gen=1200\n#N Pair\n#O A. Person\n#C  indented\nx = 2, y = 1, rule = B36/S23\n2o!\n",
		written(t, Format{}, p))
}

func TestCommentsStayComments(t *testing.T) {
	out := written(t, Format{}, mustParse(t, "#C XRLE Pos=5,5 \x1b[31m\x00\nrule = B2/S\n"+clean))
	assert.Equal(t, "#CXRLE Pos=0,0 Gen=0\n#C XRLE Pos=5,5  [31m\n#C rule = B2/S\n"+clean, out)
}

func TestCentringOnABoundedGrid(t *testing.T) {
	for text, want := range map[string]string{
		"x=5,y=4,rule=B3/S23:P20,20\nbo!":                 "Pos=-1,-2",
		"x=0,y=0,rule=B3/S23:P20,20\n5o!":                 "Pos=-2,0",
		"x=99,y=99,rule=B3/S23:P4,4\n50$50b4o!":           "Pos=-2,0",
		"#CXRLE Pos=3,4\nx=5,y=4,rule=B3/S23:P20,20\nbo!": "Pos=4,4",
	} {
		assert.Contains(t, written(t, Format{}, mustParse(t, text)), want, text)
	}
}

func requireRoundTrip(t *testing.T, f Format, p *engine.Pattern) {
	first := written(t, f, p)
	again, err := Read(strings.NewReader(first), ReadOptions{Memory: 1 << 30})
	require.NoError(t, err, first)
	require.Equal(t, p.Hash(), again.Hash())
	require.Equal(t, p.Generation().String(), again.Generation().String())
	require.Equal(t, p.Rule().String(), again.Rule().String())
	require.Equal(t, first, written(t, f, again))
}

func TestWriteThenRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(200) {
		density := []float64{0, 0.002, 0.5, 0.998, 1}[seed%5]
		soup, err := library.Soup{Width: 1 + random.IntN(900), Height: 1 + random.IntN(20), Density: density, Seed: seed}.Pattern()
		require.NoError(t, err)
		place := fmt.Sprintf("Pos=%d000000,-%d Gen=%d00", random.Int64(), random.Int64(), random.Int64())
		_, rest, _ := strings.Cut(written(t, Format{}, soup), "\n")
		for line := range strings.Lines(rest) {
			require.LessOrEqual(t, len(line), lineWidth+1)
		}
		requireRoundTrip(t, Format{seed%2 == 0}, soup)
		requireRoundTrip(t, Format{}, mustParse(t, "#CXRLE "+place+"\n"+rest))
	}
}

func TestChoose(t *testing.T) {
	for names, compressed := range map[[2]string]bool{
		{"a.rle", ""}: false, {"A.RLE.GZ", ""}: true, {"-", ""}: false, {"dir.d/a", ""}: false,
		{"a.txt", "RLE"}: false, {"-", "rle.gz"}: true, {"a.gz", "rle"}: true,
	} {
		f, err := Choose(names[0], names[1])
		require.NoError(t, err, names)
		assert.Equal(t, Format{compressed}, f, names)
	}
	_, err := Choose("a.mc", "")
	assert.ErrorContains(t, err, `"mc"`)
}

func FuzzRead(f *testing.F) {
	for _, text := range sameAsClean {
		f.Add(text[:min(len(text), 1000)])
	}
	for text := range faults {
		f.Add(text[:min(len(text), 1000)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := parse(text); err == nil && p.Population().BitLen() < 20 {
			requireRoundTrip(t, Format{}, p)
		}
	})
}
