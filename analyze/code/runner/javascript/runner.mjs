// @ts-check
// Calls one JavaScript function for tightspec.
//
// The argument is the job, as JSON. Requests arrive on descriptor 3 and replies
// leave on 4, so the function may print what it likes.
import fs from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { find, siblings } from "./load.mjs";
import { FORMS, encode, isDate, parseArguments, reader, source } from "./values.mjs";
import { Fault, Refusal, describe, fold } from "./wire.mjs";

/** @type {import("./wire.mjs").Job} */
const job = JSON.parse(process.argv[2]);
const { params, result, shapes } = job.signature;
const file = fs.realpathSync(job.file);
const text = fs.readFileSync(job.source, "utf8").replace(/^#!/, "//");
process.argv.length = 2;
if (shapes.some(isDate)) process.env.TZ = "UTC";

/** @param {string} line */
function reply(line) {
  const bytes = Buffer.from(line + "\n");
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(4, bytes, done);
}

/** Passes the spec's arguments to a function. */
class Caller {
  /** @param {import("./load.mjs").Found} found */
  constructor(found) {
    this.found = found;
    this.body = Function.prototype.toString.call(found.value);
    // A method that is not given its object is called on a new one each time.
    this.given = found.owner !== undefined && fold(shapes[params[0]?.shape]?.name ?? "") === fold(found.owner.name);
    const [, alone, listed] = this.body.match(/^(?:async\s+)?([\w$]+)\s*=>|\(([^)]*)\)/) ?? [];
    const names = (alone ?? listed ?? "").split(",").map((param) => param.trim().match(/^[\w$]*/)?.[0] ?? "");
    if (this.given) names.unshift("");
    this.readers = params.map((p, i) => reader(shapes, shapes[p.shape], names[i] ?? "", this.body, text));
  }

  /**
   * Makes a call, and fills in the fields of its reply as it goes.
   * @param {unknown[]} raw
   * @param {boolean} show
   * @param {Record<string, string>} fields each as JSON
   */
  async call(raw, show, fields) {
    const { name, value, holder, owner } = this.found;
    const args = raw.map((arg, i) => this.readers[i](arg));
    let self = holder;
    if (owner) self = this.given ? Object.assign(Object.create(owner.prototype), args.shift()) : new owner();
    let call = "";
    if (show) {
      const receiver = this.given ? source(self) : `new ${owner?.name}()`;
      call = `${owner ? receiver + name.slice(name.lastIndexOf(".")) : name}(${args.map(source).join(", ")})`;
      fields.call = JSON.stringify(call);
    }
    let returned = value.apply(self, args);
    if (typeof Object(returned).then === "function") [returned, call] = [await returned, `(await ${call})`];
    if (typeof Object(returned).next === "function") {
      [returned, call] = [Array.from(/** @type {Iterable<unknown>} */ (returned)), `[...${call}]`];
    }
    fields.result = encode(shapes, returned, shapes[result]);
    if (show) {
      const deep = typeof returned === "object" && returned !== null;
      const same = deep || Number.isNaN(returned) ? `util.isDeepStrictEqual(${call}, ` : `${call} === `;
      fields.holds = JSON.stringify(same + source(returned) + (same.startsWith(call) ? "" : ")"));
    }
  }

  /**
   * Code that mixes BigInt with a number that it was given wanted BigInts, so it is called again with those.
   * @param {string} line
   * @param {import("./wire.mjs").Integers} mode
   * @returns {Promise<Record<string, string>>}
   */
  async answer(line, mode) {
    /** @type {Record<string, string>} */
    const fields = {};
    try {
      await this.call(parseArguments(line, mode), line.endsWith(',"show":true}'), fields);
    } catch (error) {
      const mixes = error instanceof TypeError && /mix BigInt|convert a BigInt/.test(error.message);
      if (mixes && mode === "mixed") return this.answer(line, "bigint");
      if (error instanceof Refusal || mixes) fields.refused = JSON.stringify(error.message);
      else fields.error = JSON.stringify(describe(error));
    }
    return fields;
  }
}

/** @param {Caller} caller */
async function serve(caller) {
  const at = text.indexOf(caller.body);
  const before = text.slice(0, at);
  const place = at < 0 ? null : { file: job.file, line: before.split("\n").length, offset: Buffer.byteLength(before) };
  const guesses = caller.readers.flatMap((read, i) =>
    FORMS.has(read) ? [`${params[i].name} is passed as ${FORMS.get(read)}, since the code uses it as one`] : [],
  );
  reply(JSON.stringify({ ready: true, sources: siblings(file), place, guesses }));
  const buffer = Buffer.alloc(1 << 16);
  const decoder = new StringDecoder();
  let rest = "";
  for (let size; (size = fs.readSync(3, buffer)) > 0; ) {
    const lines = (rest + decoder.write(buffer.subarray(0, size))).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const fields = Object.entries(await caller.answer(line, job.integers)).map(([key, json]) => `"${key}":${json}`);
      reply(`${line.slice(0, line.indexOf(",") + 1)}${fields.join()}}`);
    }
  }
}

// Left to itself, Node queues what a full pipe will not take, without limit.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, "_handle")?.setBlocking?.(true);
try {
  await serve(new Caller(await find(file, text, job.name || job.signature.function, job.name !== "")));
} catch (error) {
  if (!(error instanceof Fault)) throw error;
  reply(JSON.stringify({ fault: error.message }));
}
process.exit(0);
