package orders

import (
	"fmt"
	"math/big"
)

type Status int

const (
	StatusShipped Status = iota + 5
	StatusOnHold
)

type tree struct {
	left, right *tree
	value       *big.Int
}

type Order struct {
	ItemCount *big.Int
	Items     []string
	status    Status
	Note      *string
	Grade     rune
	Place     struct {
		a big.Int
		b bool
		c *big.Int
	}
	Tree    *tree
	Payment struct {
		Cash  bool
		Card  *struct{ LastFour *big.Int }
		Split *struct{ First, Second *big.Int }
	}
	Check struct {
		Error *string
		Ok    *big.Int
	}
	Reply struct {
		None bool
		Some **bool
	}
}

func NextOrder(o Order) (Order, error) {
	fmt.Println("noise")
	o.ItemCount.Add(o.ItemCount, big.NewInt(1))
	o.status = StatusShipped + StatusOnHold - o.status
	return o, nil
}

func main() { panic("never run") }
