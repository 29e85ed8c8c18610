// @ts-check
// Calls one function of a JavaScript file for tightspec diverge.
//
// Arguments: the file, the signature as JSON, and how integers are passed.
// Requests arrive on descriptor 3 and replies leave on 4, so the function may
// print what it likes.
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import { StringDecoder } from "node:string_decoder";
import url from "node:url";
import vm from "node:vm";

/** @typedef {"number" | "mixed" | "bigint"} Integers */
/** @typedef {(...args: unknown[]) => unknown} Callable */
/** @typedef {{exports: Record<string, unknown>, lookup: (name: string) => unknown}} Loaded */

/** The function cannot be called at all. */
class Fault extends Error {}
/** A value cannot cross unharmed. */
class Refusal extends Error {}

const file = fs.realpathSync(process.argv[2]);
const signature = JSON.parse(process.argv[3]);
const integers = /** @type {Integers} */ (process.argv[4]);
const floats = signature.shapes.some((/** @type {{kind: string}} */ shape) => shape.kind === "float");
process.argv.length = 2;

/** @param {string} name */
const fold = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
/** @param {unknown} error */
const describe = (error) => (error instanceof Error ? String(error) : `threw ${JSON.stringify(error)}`).slice(0, 500);

/** @param {string} line */
function reply(line) {
  const bytes = Buffer.from(line + "\n");
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(4, bytes, done);
}

/**
 * Runs the file as CommonJS or else as a module, with a way to reach the names
 * that it does not export.
 * @param {string} source
 * @returns {Promise<Loaded>}
 */
async function load(source) {
  const lookup = "(tightspecName) => eval(tightspecName)";
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  let script;
  try {
    script = vm.compileFunction(`${source}\n;return ${lookup}`, parameters, { filename: file });
  } catch (error) {
    if (!file.endsWith(".mjs") && !/\b(import|export|await)\b/.test(source)) throw error;
    const href = url.pathToFileURL(file).href;
    const loaded = { format: "module", shortCircuit: true, source: `${source}\n;export const tightspecLookup = ${lookup}` };
    const hook = `export const load = (href, context, next) =>
      href === ${JSON.stringify(href)} ? ${JSON.stringify(loaded)} : next(href, context)`;
    Module.register("data:text/javascript," + encodeURIComponent(hook));
    const { tightspecLookup, ...exports } = await import(href);
    return { exports, lookup: tightspecLookup };
  }
  const module = { exports: {} };
  const found = script.call(module.exports, module.exports, Module.createRequire(file), module, file, path.dirname(file));
  return { exports: typeof module.exports === "function" ? { default: module.exports } : module.exports, lookup: found };
}

/** @returns {Promise<Callable>} */
async function find() {
  const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis).map((name) => Reflect.getOwnPropertyDescriptor(globalThis, name)?.value));
  const { exports, lookup } = await load(source).catch((error) => {
    const line = String(error?.stack).split(file + ":")[1]?.match(/^\d+/);
    throw new Fault(`does not load: ${line ? `line ${line}: ` : ""}${describe(error)}`);
  });
  const declared = [...source.matchAll(/(?:function\*?|const|let|var)\s+([\p{L}_$][\p{L}\p{N}_$]*)/gu)].map((m) => m[1]);
  const wanted = (/** @type {string} */ name) => fold(name) === fold(signature.function);
  /** @type {Map<string, unknown>} */
  const named = new Map();
  for (const name of [...declared, ...(source.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []).filter(wanted)]) {
    try {
      named.set(name, lookup(name));
    } catch {
      // a name of an inner scope
    }
  }
  const functions = [...new Map([...named, ...Object.entries(exports.default ?? {}), ...Object.entries(exports)])].filter(
    ([, value]) => typeof value === "function" && !builtIn.has(value),
  );
  const anonymous = (/** @type {unknown} */ value) => ["", "default"].includes(/** @type {Callable} */ (value).name);
  const matches = [
    functions.filter(([name]) => name === signature.function),
    functions.filter(([name]) => wanted(name)),
    functions.filter(([name, value]) => name === "default" && (anonymous(value) || wanted(/** @type {Callable} */ (value).name))),
  ].find((found) => found.length > 0);
  if (!matches || new Set(matches.map(([, value]) => value)).size > 1) {
    const found = (matches ?? functions).map(([name]) => name).join(", ") || "none";
    throw new Fault(`has ${matches ? "several functions" : "no function"} named ${signature.function}; found: ${found}`);
  }
  const [[name, value]] = matches;
  const callable = /** @type {Callable} */ (value);
  if (callable.length > signature.params.length) {
    throw new Fault(`${name} takes ${callable.length} arguments, and the spec has ${signature.params.length}`);
  }
  return callable;
}

/**
 * Returns the arguments of a request. JSON.parse would round large integers.
 * @param {string} line
 * @param {Integers} mode
 * @returns {unknown[]}
 */
function parseArguments(line, mode) {
  if (mode !== "bigint" && !/\d{16}|\$float/.test(line)) return JSON.parse(line).args;
  const quoted = line.replace(/"(?:\\.|[^"\\])*"|-?\d+[.e][-\de]+|(-?\d+)/g, (text, digits) => (digits ? `{"$int":"${digits}"}` : text));
  return JSON.parse(quoted, (_, value) => {
    if (value?.$float !== undefined) return Number(value.$float);
    if (value?.$int === undefined) return value;
    if (mode !== "bigint" && Number.isSafeInteger(Number(value.$int))) return Number(value.$int);
    if (mode === "number") throw new Refusal(`${value.$int} is beyond 2^53, and the code does not use BigInt`);
    return BigInt(value.$int);
  }).args;
}

/**
 * Returns a result as JSON. Whether it has the right type is judged elsewhere.
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  if (floats && typeof value === "number" && (!(Math.abs(value) < 2 ** 53) || Object.is(value, -0))) {
    return value === 0 ? "-0" : JSON.stringify({ $float: String(value), $foreign: `the float ${value}` });
  }
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new Refusal(`the result ${value} is beyond 2^53, and may have lost digits: use BigInt`);
  }
  if (value === undefined || value === null) return "null";
  if (typeof value === "bigint" || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value instanceof Map || value instanceof Set) {
    return JSON.stringify({ $foreign: String(value) });
  }
  if (Symbol.iterator in value) return `[${Array.from(/** @type {Iterable<unknown>} */ (value), encode).join()}]`;
  return `{${Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}:${encode(field)}`).join()}}`;
}

/**
 * Calls the function. Code that mixes BigInt with a number that it was given
 * wanted BigInts, so it is called again with those.
 * @param {Callable} callable
 * @param {string} line
 * @param {Integers} mode
 * @returns {Promise<string>}
 */
async function answer(callable, line, mode) {
  try {
    return `"result":${encode(await callable(...parseArguments(line, mode)))}`;
  } catch (error) {
    const mixes = error instanceof TypeError && /mix BigInt|convert a BigInt/.test(error.message);
    if (mixes && mode === "mixed") return answer(callable, line, "bigint");
    return error instanceof Refusal || mixes
      ? `"refused":${JSON.stringify(error.message)}`
      : `"error":${JSON.stringify(describe(error))}`;
  }
}

/** @param {Callable} callable */
async function serve(callable) {
  reply('{"ready":true}');
  const buffer = Buffer.alloc(1 << 16);
  const decoder = new StringDecoder();
  let rest = "";
  for (let size; (size = fs.readSync(3, buffer)) > 0; ) {
    const lines = (rest + decoder.write(buffer.subarray(0, size))).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) reply(`${line.slice(0, line.indexOf(",") + 1)}${await answer(callable, line, integers)}}`);
  }
}

// Left to itself, Node queues what a full pipe will not take, without limit.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking?.(true);
try {
  await serve(await find());
} catch (error) {
  if (!(error instanceof Fault)) throw error;
  reply(JSON.stringify({ fault: error.message }));
}
process.exit(0);
