// @ts-check
// What tightspec tells the runner, and the names that both sides share.

/** @typedef {{name: string, shape: number}} Part */
/** @typedef {{kind: string, name: string, parts: Part[]}} Shape */
/** @typedef {{function: string, params: Part[], result: number, shapes: Shape[]}} Signature */
/** @typedef {"number" | "mixed" | "bigint"} Integers */
/** @typedef {{file: string, source: string, name: string, signature: Signature, integers: Integers}} Job */
/** @typedef {(...args: unknown[]) => unknown} Callable */

/** The function cannot be called at all. */
export class Fault extends Error {}
/** A value cannot cross unharmed. */
export class Refusal extends Error {}

/**
 * Returns what all spellings of a name share.
 * @param {string} name
 */
export const fold = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @param {unknown} error */
export const describe = (error) =>
  (error instanceof Error ? String(error) : `threw ${JSON.stringify(error)}`).slice(0, 500);
