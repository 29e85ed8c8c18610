import dataclasses
import enum


class Status(enum.Enum):
    ON_HOLD = 1
    SHIPPED = 2


@dataclasses.dataclass(frozen=True)
class Order:
    status: Status
    item_count: int
    items: list
    note: object
    grade: str
    place: tuple
    tree: object
    payment: object
    check: object
    reply: object


def nextOrder(order: Order) -> Order:
    return dataclasses.replace(order, item_count=order.item_count + 1, status=Status(3 - order.status.value))
