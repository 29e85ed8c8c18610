import copy


def next_order(order: dict) -> dict:
    print("noise", end="")
    assert order.items == order["items"] and isinstance(order.place, tuple)
    order = copy.deepcopy(order)
    order.item_count += 1
    order.status = {"ON_HOLD": "SHIPPED", "SHIPPED": "ON_HOLD"}[order.status]
    return order
