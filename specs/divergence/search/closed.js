// Model-written: binary search on a closed interval, remembering the last hit.

/** @param {number[]} xs @param {number} target */
export function firstIndex(xs, target) {
  let found = null;
  for (let low = 0, high = xs.length - 1; low <= high; ) {
    const middle = (low + high) >>> 1;
    if (xs[middle] === target) found = middle;
    if (xs[middle] < target) low = middle + 1;
    else high = middle - 1;
  }
  return found;
}
