// Package refund was constructed by a model to take these views. The coupon
// stays with the items that are kept. Shipping is never refunded, and never
// charged again.
package refund

// Refund returns the cents that go back to the customer.
func Refund(kept, returned []int, coupon int) int {
	return max(0, sum(returned)-max(0, coupon-sum(kept)))
}

func sum(prices []int) (total int) {
	for _, price := range prices {
		total += price
	}
	return total
}
