// @ts-check
// Turns JSON into arguments, results into JSON, and either into source.
import { Refusal, fold } from "./wire.mjs";

/** @typedef {import("./wire.mjs").Shape} Shape */
/** @typedef {import("./wire.mjs").Integers} Integers */
/** @typedef {(value: unknown) => unknown} Reader */

/**
 * Returns the arguments of a request. JSON.parse would round large integers.
 * @param {string} line
 * @param {Integers} mode
 * @returns {unknown[]}
 */
export function parseArguments(line, mode) {
  if (mode !== "bigint" && !/\d{16}|\$float/.test(line)) return JSON.parse(line).args;
  const token = /"(?:\\.|[^"\\])*"|-?\d+[.e][-+\de]+|(-?\d+)/g;
  const quoted = line.replace(token, (text, digits) => (digits ? `{"$int":"${digits}"}` : text));
  return JSON.parse(quoted, (_, value) => {
    if (value?.$float !== undefined) return Number(value.$float);
    if (value?.$int === undefined) return value;
    if (mode !== "bigint" && Number.isSafeInteger(Number(value.$int))) return Number(value.$int);
    if (mode === "number") throw new Refusal(`${value.$int} is beyond 2^53, and the code does not use BigInt`);
    return BigInt(value.$int);
  }).args;
}

const CALENDAR = ["year", "month", "day", "hour", "minute", "second", "microsecond"];

/**
 * Returns the fields of a date, in the order of CALENDAR.
 * @param {Date} d
 */
const fieldsOf = (d) => [
  ...[d.getUTCFullYear(), d.getUTCMonth() + 1, d.getUTCDate()],
  ...[d.getUTCHours(), d.getUTCMinutes(), d.getUTCSeconds(), d.getUTCMilliseconds() * 1000],
];

/** @param {Shape} shape */
export function isDate({ kind, parts }) {
  const names = parts.map((part) => fold(part.name));
  return kind === "record" && names.length >= 3 && CALENDAR.slice(0, names.length).every((n) => names.includes(n));
}

/** @type {Reader} */
function readDate(value) {
  const given = new Map(Object.entries(Object(value)).map(([name, n]) => [fold(name), Number(n)]));
  const fields = CALENDAR.map((name) => given.get(name) ?? 0);
  const date = new Date(0);
  date.setUTCFullYear(fields[0], fields[1] - 1, fields[2]);
  date.setUTCHours(fields[3], fields[4], fields[5], fields[6] / 1000);
  if (fieldsOf(date).join() !== fields.join()) throw new Refusal("it is no Date that exists");
  return date;
}

/**
 * @param {string} name
 * @param {(items: [unknown, unknown][]) => [unknown, number]} collect gives a collection and its size
 * @returns {Reader}
 */
const distinct = (name, collect) => (value) => {
  const items = /** @type {[unknown, unknown][]} */ (value);
  const [collection, size] = collect(items);
  if (size !== items.length) throw new Refusal(`a list with a repeat is no ${name}`);
  return collection;
};

const readMap = distinct("Map", (items) => [new Map(items), new Map(items).size]);
const readSet = distinct("Set", (items) => [new Set(items), new Set(items).size]);
const readObject = distinct("object", (items) => [Object.fromEntries(items), new Map(items).size]);

/** The readers that give another form than the spec's, with its name. */
export const FORMS = new Map([[readMap, "a Map"], [readSet, "a Set"], [readObject, "an object"], [readDate, "a Date"]]);

/**
 * Returns how to read an argument. The language has no types, so it goes by what the code does with the parameter.
 * @param {Shape[]} shapes
 * @param {Shape} shape
 * @param {string} param
 * @param {string} body the text of the function
 * @param {string} file the text of its file
 * @returns {Reader}
 */
export function reader(shapes, shape, param, body, file) {
  const element = shapes[shape.parts[0]?.shape];
  const word = param.replaceAll("$", "\\$");
  const uses = (/** @type {string} */ pattern) => param !== "" && new RegExp(pattern).test(body);
  if (shape.kind === "option") {
    const read = reader(shapes, element, param, body, file);
    return (value) => (value === null ? null : read(value));
  }
  if (isDate(shape)) {
    const wantsDates = /\.(get(UTC)?(FullYear|Month|Date|Day|Hours)|getTime|toISOString)\(/.test(file);
    return wantsDates && !/\.(year|month|day)\b/.test(body) ? readDate : (value) => value;
  }
  if (shape.kind !== "list") return (value) => value;
  const keyed = uses(`\\b${word}\\??\\.(get|has|set|add|delete|size|union|intersection|difference)\\b`);
  const asArray = uses(`\\b${word}\\.(length|map|filter|reduce|sort|slice|find|some|every|flatMap|concat)\\b`);
  if (!asArray && element.kind === "tuple" && element.parts.length === 2) {
    if (keyed || uses(`\\b${word}\\.(keys|values|entries)\\(`)) return readMap;
    if (uses(`Object\\.(keys|values|entries|hasOwn)\\(\\s*${word}\\b|\\bin\\s+${word}\\b`)) return readObject;
    if (uses(`\\b${word}\\[(?!\\d)`) && !uses(`\\b${word}\\.`)) return readObject;
  }
  if (keyed && !asArray) return readSet;
  const read = reader(shapes, element, "", body, file);
  return (value) => /** @type {unknown[]} */ (value).map(read);
}

/**
 * Returns a result as JSON. The wanted shape settles what the language leaves open, and is not checked here.
 * @param {Shape[]} shapes
 * @param {unknown} value
 * @param {Shape | undefined} want
 * @returns {string}
 */
export function encode(shapes, value, want) {
  const parts = want?.parts ?? [];
  if (want?.kind === "option") return encode(shapes, value, shapes[parts[0].shape]);
  if (typeof value === "number" && (!(Math.abs(value) < 2 ** 53) || Object.is(value, -0))) {
    const named = JSON.stringify({ $float: String(value), $foreign: `the float ${value}` });
    if (want?.kind !== "int" || !Number.isFinite(value)) return value === 0 ? "-0" : named;
    if (value !== 0) throw new Refusal(`the result ${value} is beyond 2^53, and may have lost digits: use BigInt`);
  }
  if (value === undefined || value === null) return "null";
  if (typeof value === "bigint" || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (typeof value === "string") return JSON.stringify(value);
  const names = parts.map((part) => fold(part.name));
  if (value instanceof Date && want && isDate(want) && !Number.isNaN(value.getTime())) {
    const fields = fieldsOf(value).map((n, i) => [CALENDAR[i], n]);
    return JSON.stringify(Object.fromEntries(fields.filter(([name, n]) => n !== 0 || names.includes(String(name)))));
  }
  const unordered = value instanceof Map || value instanceof Set;
  if (typeof value !== "object" || value instanceof Date || (unordered && want?.kind !== "list")) {
    return JSON.stringify({ $foreign: String(value) });
  }
  if (Symbol.iterator in value) {
    const each = (/** @type {unknown} */ e, /** @type {number} */ i) =>
      encode(shapes, e, shapes[parts[Math.min(i, parts.length - 1)]?.shape]);
    const items = `[${Array.from(/** @type {Iterable<unknown>} */ (value), each).join()}]`;
    return unordered ? `{"$set":${items}}` : items;
  }
  const element = shapes[parts[0]?.shape];
  if (want?.kind === "list" && element.kind === "tuple" && element.parts.length === 2) {
    const key = shapes[element.parts[0].shape].kind === "int" ? Number : String;
    return encode(shapes, new Set(Object.entries(value).map(([k, v]) => [key(k), v])), want);
  }
  const shapeOf = (/** @type {string} */ key) => shapes[parts[names.indexOf(fold(key))]?.shape];
  const fields = Object.entries(value).map(([k, v]) => `${JSON.stringify(k)}:${encode(shapes, v, shapeOf(k))}`);
  return `{${fields.join()}}`;
}

/**
 * Returns an expression for a value, as a test would write it.
 * @param {unknown} value
 * @returns {string}
 */
export function source(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Date) return `new Date(${JSON.stringify(value)})`;
  if (value instanceof Map || value instanceof Set) return `new ${value.constructor.name}(${source([...value])})`;
  if (Array.isArray(value)) return `[${value.map(source).join(", ")}]`;
  const key = (/** @type {string} */ k) => (/^[A-Za-z]\w*$/.test(k) ? k : `[${JSON.stringify(k)}]`);
  const fields = `{ ${Object.entries(value).map(([k, v]) => `${key(k)}: ${source(v)}`).join(", ")} }`;
  const owner = Object.getPrototypeOf(value)?.constructor;
  return owner && owner !== Object ? `Object.assign(Object.create(${owner.name}.prototype), ${fields})` : fields;
}
