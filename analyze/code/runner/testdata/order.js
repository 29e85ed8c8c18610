import assert from "node:assert";

const next_order = async (order) => {
  console.log('{"id":1,"result":0}');
  assert(Array.isArray(order.place));
  return { ...order, item_count: order.item_count + 1n, status: order.status === "on-hold" ? "shipped" : "on-hold" };
};
