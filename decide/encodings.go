package decide

import (
	"context"
	"errors"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/encode"
)

// encodings holds the shallow encodings of a goal's own problem, which several rungs of both climbs ask for.
type encodings struct {
	opened problem // with all its outer existentials as variables, once a rung has needed that
	made   map[core.Term]*encode.Encoding
}

// forProof returns p with all its outer existentials as variables.
func (c *climb) forProof(p problem) problem {
	if p.formula != c.formula {
		return p.opened(true)
	}
	if c.kept.opened.formula == nil {
		c.kept.opened = p.opened(true)
	}
	return c.kept.opened
}

func (c *climb) encodeBounded(ctx context.Context, size int, numbers bool) (*encode.Encoding, error) {
	return c.encoded(func(steps int) (*encode.Encoding, error) {
		return encode.Bounded(ctx, c.vars, c.formula, encode.Limits{Size: size, Numbers: numbers, Steps: steps})
	})
}

func (c *climb) encodeUnbounded(ctx context.Context, p problem, how encode.Unfolding) (*encode.Encoding, error) {
	keeps := how == encode.Unfolding{Depth: shallow} && (p.formula == c.formula || p.formula == c.kept.opened.formula)
	return c.encoded(func(steps int) (*encode.Encoding, error) {
		if enc := c.kept.made[p.formula]; keeps && enc != nil && (steps == 0 || enc.Steps <= steps) {
			return enc, nil
		}
		how.Steps = steps
		enc, err := encode.Unbounded(ctx, p.vars, p.formula, how)
		if keeps && err == nil {
			c.kept.made = lo.Assign(c.kept.made, map[core.Term]*encode.Encoding{p.formula: enc})
		}
		return enc, err
	})
}

// encoded runs an encoder within the allowance.
func (c *climb) encoded(encoder func(steps int) (*encode.Encoding, error)) (*encode.Encoding, error) {
	allowance, limited := c.allowance()
	if !limited {
		return encoder(0)
	}
	steps := 1 + int(allowance/encodingStep)
	enc, err := encoder(steps)
	if err == nil {
		steps = enc.Steps
	}
	c.credit.spend(time.Duration(steps) * encodingStep)
	if errors.Is(err, core.TooLarge) {
		c.cut, err = true, errors.New(noCredit)
	}
	return enc, err
}
