// @ts-check
// Loads a file as its own project would, and finds a function in it.
import Module from "node:module";
import path from "node:path";
import url from "node:url";
import vm from "node:vm";
import { Fault, describe, fold } from "./wire.mjs";

/** @typedef {import("./wire.mjs").Callable} Callable */
/** @typedef {{exports: Record<string, unknown>, lookup: (name: string) => unknown}} Loaded */
/**
 * A function, with its name as a test would write it. It is a member of holder, or an instance method of owner.
 * @typedef {{name: string, value: Callable, holder?: unknown, owner?: new () => object}} Found
 */

/**
 * Runs source as the file: as CommonJS or else as a module, with a way to reach the names that it does not export.
 * @param {string} file
 * @param {string} source
 * @returns {Promise<Loaded>}
 */
async function run(file, source) {
  const lookup = "(tightspecName) => eval(tightspecName)";
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  let script;
  try {
    script = vm.compileFunction(`${source}\n;return ${lookup}`, parameters, { filename: file });
  } catch (error) {
    if (!file.endsWith(".mjs") && !/\b(import|export|await)\b/.test(source)) throw error;
    const href = url.pathToFileURL(file).href;
    const extended = `${source}\n;export const tightspecLookup = ${lookup}`;
    const loaded = { format: "module", shortCircuit: true, source: extended };
    const hook = `export const load = (href, context, next) =>
      href === ${JSON.stringify(href)} ? ${JSON.stringify(loaded)} : next(href, context)`;
    Module.register("data:text/javascript," + encodeURIComponent(hook));
    const { tightspecLookup, ...exports } = await import(href);
    return { exports, lookup: tightspecLookup };
  }
  const require = Module.createRequire(file);
  const module = Object.assign(new Module(file), { filename: file, path: path.dirname(file) });
  require.cache[file] = module; // for a sibling that requires it back
  const found = script.call(module.exports, module.exports, require, module, file, module.path);
  module.loaded = true;
  const exports = typeof module.exports === "function" ? { default: module.exports } : module.exports;
  return { exports, lookup: found };
}

/**
 * Returns the other files that were required, but for those of other packages.
 * @param {string} file
 */
export function siblings(file) {
  const own = (/** @type {string} */ other) => !path.relative(file, other).includes("node_modules");
  return Object.keys(Module.createRequire(file).cache).filter((other) => other !== file && own(other));
}

/** @param {unknown} value */
const isClass = (value) => typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));

/**
 * Returns the functions of an object or a class, the methods of its instances among them.
 * @param {string} name
 * @param {unknown} holder
 * @returns {Found[]}
 */
function members(name, holder) {
  const of = (/** @type {unknown} */ object) => {
    const all = [];
    const last = [Object.prototype, Function.prototype, null];
    for (let level = Object(object); !last.includes(level); level = Object.getPrototypeOf(level)) {
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
        if (typeof value === "function" && key !== "constructor") all.push({ name: `${name}.${key}`, value });
      }
    }
    return all.filter((f, i) => all.findIndex((g) => g.name === f.name) === i);
  };
  const owner = /** @type {new () => object} */ (holder);
  const methods = typeof holder === "function" ? of(holder.prototype).map((f) => ({ ...f, owner })) : [];
  return [...of(holder).map((f) => ({ ...f, holder })), ...methods];
}

/**
 * Returns what the file declares at its top level.
 * @param {string} source
 * @param {Loaded["lookup"]} lookup
 * @param {string} name
 * @param {Set<unknown>} builtIn
 * @returns {[string, unknown][]}
 */
function declarations(source, lookup, name, builtIn) {
  const declared = source.matchAll(/(?:function\*?|class|const|let|var)\s+([\p{L}_$][\p{L}\p{N}_$]*)/gu);
  const spelt = (source.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []).filter((word) => fold(word) === fold(name));
  return [...new Set([...Array.from(declared, (m) => m[1]), ...spelt])].flatMap((word) => {
    try {
      const value = lookup(word);
      return builtIn.has(value) ? [] : [[word, value]];
    } catch {
      return []; // a name of an inner scope
    }
  });
}

/**
 * Finds the function of that name. One that was not named outright may be the default export too.
 * @param {string} file
 * @param {string} source
 * @param {string} name
 * @param {boolean} outright
 * @returns {Promise<Found>}
 */
export async function find(file, source, name, outright) {
  const globals = Object.values(Object.getOwnPropertyDescriptors(globalThis));
  const builtIn = new Set(globals.map((descriptor) => descriptor.value));
  const { exports, lookup } = await run(file, source).catch((error) => {
    const line = String(error?.stack).split(file + ":")[1]?.match(/^\d+/);
    throw new Fault(`does not load: ${line ? `line ${line}: ` : ""}${describe(error)}`);
  });
  /** @type {(entries: [string, unknown][], holder?: unknown) => Found[]} */
  const functions = (entries, holder) =>
    entries
      .filter(([, value]) => typeof value === "function" && !isClass(value))
      .map(([key, value]) => ({ name: key, value: /** @type {Callable} */ (value), holder }));
  const own = declarations(source, lookup, name.split(".")[0], builtIn);
  const outer = [...Object.entries(exports ?? {}), ...Object.entries(Object(exports?.default))];
  const exported = [
    ...functions(Object.entries(exports ?? {}), exports),
    ...functions(Object.entries(Object(exports?.default)), exports?.default),
  ];
  const main = exported.filter((f) => f.name === "default").slice(0, 1);
  const titled = (/** @type {[string, unknown]} */ [key, value]) => (key === "default" && Object(value).name) || key;
  const methods = [...outer, ...own].flatMap((entry) => members(titled(entry), entry[1]));
  const last = (/** @type {Found} */ f) => f.name.slice(f.name.lastIndexOf(".") + 1);
  const named = (/** @type {Found[]} */ all, /** @type {(f: Found) => string} */ key = (f) => f.name) => [
    all.filter((f) => key(f) === name),
    all.filter((f) => fold(key(f)) === fold(name)),
  ];
  const matches = [
    ...named(exported),
    ...(outright ? named(main, (f) => f.value.name) : [main]),
    ...named(functions(own)),
    ...named(methods),
    ...named(methods, last),
  ].find((found) => found.length > 0);
  if (!matches || new Set(matches.map((f) => f.value)).size > 1) {
    const found = [...new Set((matches ?? [...exported, ...functions(own)]).map((f) => f.name))].join(", ") || "none";
    throw new Fault(`has ${matches ? "several functions" : "no function"} named ${name}; found: ${found}`);
  }
  const [match] = matches;
  const stem = path.parse(file).name.replace(/\W/g, "_");
  return match.name === "default" ? { ...match, name: match.value.name.replace(/^(default)?$/, stem) } : match;
}
