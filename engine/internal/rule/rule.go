// Package rule parses a rule and its bounded grid. It imports nothing of the engine.
package rule

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Counts is a set of neighbour counts: bit n stands for n live neighbours.
type Counts uint16

// Has reports whether n is in the set.
func (c Counts) Has(n int) bool { return n >= 0 && c>>n&1 != 0 }

func (c Counts) String() string {
	var digits []byte
	for n := range 9 {
		if c.Has(n) {
			digits = append(digits, byte('0'+n))
		}
	}
	return string(digits)
}

// A Rule says which cells live, and on what grid.
type Rule struct {
	Birth, Survival Counts
	Grid            Grid
}

// Life is Conway's rule, B3/S23, on the unbounded plane.
var Life = Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3}

// IsLife reports whether r is Conway's rule, on any grid.
func (r Rule) IsLife() bool { return r.Birth == Life.Birth && r.Survival == Life.Survival }

// String returns the rule as Golly writes it.
func (r Rule) String() string {
	return fmt.Sprintf("B%v/S%v%v", r.Birth, r.Survival, r.Grid)
}

// The spellings of a B/S rule, in lower case and without spaces.
var spellings = []*regexp.Regexp{
	regexp.MustCompile(`^b(?P<birth>\d*)(?:[/_]?s(?P<survival>\d*)|/)?$`),
	regexp.MustCompile(`^s(?P<survival>\d*)(?:[/_]?b(?P<birth>\d*))?$`),
	regexp.MustCompile(`^(?P<survival>\d*)/(?P<birth>\d*)$`),
}

// Rule families that are recognised only to be refused by name.
var unsupported = []struct {
	form *regexp.Regexp
	name string
}{
	{regexp.MustCompile(`^[bs\d/_]+h$`), "hexagonal rules"},
	{regexp.MustCompile(`^[bs\d/_]+v$`), "von Neumann rules"},
	{regexp.MustCompile(`^[bs]?\d*/[bs]?\d*/[cg]?\d+$`), "Generations rules"},
	{regexp.MustCompile(`^(?:[bs/_]*\d[-aceijknqrtwyz]*)+[bs/_]*$`), "isotropic rules"},
	{regexp.MustCompile(`^map.{6,}`), "MAP rules"},
	{regexp.MustCompile(`^r\d+,c\d`), "Larger than Life rules"},
}

// Parse reads a rule such as B3/S23, b36s23, 23/36, Life or B3/S23:T64,64.
func Parse(text string) (Rule, error) {
	name, suffix, bounded := strings.Cut(strings.ToLower(strings.Join(strings.Fields(text), "")), ":")
	r, err := parseCounts(name)
	if err == nil && bounded {
		r.Grid, err = parseGrid(suffix)
	}
	if err != nil {
		return Rule{}, fmt.Errorf("rule %.60q: %w", text, err)
	}
	return r, nil
}

func parseCounts(name string) (Rule, error) {
	if name == "life" || name == "conway" || name == "conway'slife" {
		return Life, nil
	}
	for _, spelling := range spellings {
		match := spelling.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		if strings.Contains(name, "9") {
			return Rule{}, errors.New("no cell has 9 neighbours")
		}
		r := Rule{
			Birth:    countsOf(match[spelling.SubexpIndex("birth")]),
			Survival: countsOf(match[spelling.SubexpIndex("survival")]),
		}
		if r.Birth.Has(0) {
			return Rule{}, errors.New("rules with B0 are not supported")
		}
		return r, nil
	}
	for _, family := range unsupported {
		if strings.ContainsAny(name, "bs/,m") && family.form.MatchString(name) {
			return Rule{}, fmt.Errorf("%s are not supported", family.name)
		}
	}
	return Rule{}, errors.New("unknown rule; only Life and birth and survival counts, as in B36/S23, are supported")
}

func countsOf(digits string) (c Counts) {
	for _, digit := range digits {
		c |= 1 << (digit - '0')
	}
	return c
}
