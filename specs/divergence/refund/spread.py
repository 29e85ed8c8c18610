"""Constructed by a model to take these views.

The coupon is spread by price. A whole order gets its shipping back. Shipping
that was free stays free. The coupon stops at the goods.
"""


def refund(kept: list[int], returned: list[int], coupon: int) -> int:
    back, total = sum(returned), sum(kept) + sum(returned)
    goods = max(0, back - coupon * back // total)
    return goods + 499 if not kept and total < 5000 else goods
