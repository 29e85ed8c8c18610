// Constructed by a model to take these views. The coupon is spread by price.
// A whole order gets its shipping back. Shipping is charged again when what is
// kept falls under the threshold. Only the total stops at zero.

/** @param {number[]} prices */
const sum = (prices) => prices.reduce((a, b) => a + b, 0);

/** @param {number} goods */
const shipping = (goods) => (goods === 0 || goods >= 5000 ? 0 : 499);

/** @param {number[]} kept @param {number[]} returned @param {number} coupon */
function refund(kept, returned, coupon) {
  const back = sum(returned);
  const total = sum(kept) + back;
  const share = Math.floor((coupon * back) / total);
  return Math.max(0, back - share + shipping(total) - shipping(total - back));
}
