// Prints as JSON the places at which a function can be mutated, and those in what it uses in its file.
//
// The file comes on standard input. The arguments are its path, and the byte at which the function starts.
"use strict";
const [path, offset] = process.argv.slice(1);

/**
 * Returns the parser Acorn. Node.js carries a copy that knows the syntax it runs, but promises no path to it.
 * Where that is gone, the project's own will do.
 * @returns {{parse: (source: string, options: object) => Node}}
 */
function loadParser() {
  const ways = [
    () => require("internal/deps/acorn/acorn/dist/acorn"),
    () => require("node:module").createRequire(path)("acorn"),
  ];
  for (const load of ways) {
    try {
      const parser = load();
      if (Number.parseInt(parser.version) >= 8) return parser;
    } catch {
      continue;
    }
  }
  throw new Error(`Node.js ${process.version} offers no parser: run \`npm install --save-dev acorn\` in the project`);
}

/** @typedef {{type: string, start: number, end: number} & Record<string, Node & Node[] & string>} Node */
/** @typedef {{kind: string, start: number, end: number, word?: string}} Site */

const LARGEST_CONSTANT = 20; // nodes; a larger one is a table of data
const source = require("node:fs").readFileSync(0, "utf8");
const bytes = (/** @type {number} */ index) => Buffer.byteLength(source.slice(0, index));

/** @returns {Node} */
function parse() {
  const acorn = loadParser();
  const options = { ecmaVersion: "latest", allowHashBang: true, allowReturnOutsideFunction: true };
  try {
    return acorn.parse(source, options);
  } catch {
    return acorn.parse(source, { ...options, sourceType: "module" });
  }
}

/** @type {(node: Node) => Node[]} */
const children = (node) => Object.values(node).flat().filter((child) => typeof child?.type === "string");
/** @type {(node: Node) => Node[]} */
const within = (node) => [node, ...children(node).flatMap(within)];
/** @type {(node?: Node) => boolean} */
const isFunction = (node) => /Function/.test(node?.type ?? "");
/** @type {(kind: string, range: {start: number, end: number}, word?: string) => Site} */
const site = (kind, { start, end }, word) => ({ kind, start, end, word });

/**
 * @param {Node} node
 * @returns {Site[]}
 */
function ownSites(node) {
  const operator = () => site("operator", { start: node.left.end, end: node.right.start }, node.operator);
  const sign = () => {
    const start = node.prefix ? node.start : node.end - node.operator.length;
    return { start, end: start + node.operator.length };
  };
  switch (node.type) {
    case "BinaryExpression":
      return node.operator === "in" ? [] : [operator()];
    case "AssignmentExpression":
      return [operator()];
    case "LogicalExpression": {
      const operands = [node.left, node.right].filter((side) => side.operator !== node.operator);
      return node.operator === "??" ? [] : [operator(), ...operands.map((o) => site("operand", o, node.operator))];
    }
    case "UnaryExpression":
      return node.operator === "!" ? [site("negation", sign())] : [];
    case "UpdateExpression":
      return [site("name", sign())];
    case "IfStatement":
    case "ConditionalExpression":
      return [site("condition", node.test)];
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
      return node.test ? [site("loop", node.test)] : [];
    case "CallExpression":
      return node.callee.property && !node.callee.computed ? [site("name", node.callee.property)] : [];
    case "Literal": {
      const kind = { number: "number", bigint: "number", string: "string", boolean: "name" }[typeof node.value];
      return kind ? [site(kind, node)] : [];
    }
    case "ExpressionStatement":
    case "ThrowStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return [site("statement", node)];
    default:
      return [];
  }
}

/**
 * Leaves out what no result shows, messages and directives, and the names of modules and properties.
 * @param {Node} node
 * @returns {Site[]}
 */
function sites(node) {
  if (node.directive !== undefined || node.callee?.name === "require") return [];
  const inner = node.type === "ThrowStatement" ? [] : children(node).filter((c) => c !== node.key || node.computed);
  return [...ownSites(node), ...inner.flatMap(sites)];
}

/**
 * Returns the functions and small constants that the scopes around the subject declare, and its class's methods.
 * @param {Node} tree
 * @param {Node} subject
 * @returns {Map<string, Node>}
 */
function definitions(tree, subject) {
  const found = new Map();
  const around = within(tree).filter((n) => n !== subject && n.start <= subject.start && subject.end <= n.end);
  for (const member of around.flatMap(children).map((n) => n.declaration ?? n)) {
    for (const node of member.declarations ?? [member]) {
      const name = (node.id ?? node.key)?.name;
      const value = node.init ?? node.value ?? node;
      const small = value !== node && value.type && within(value).length <= LARGEST_CONSTANT;
      if (name && !around.includes(value) && (isFunction(value) || small)) found.set(name, value);
    }
  }
  return found;
}

function main() {
  const tree = parse();
  const at = Buffer.from(source).subarray(0, Number(offset)).toString().length;
  const subject = within(tree).find((node) => isFunction(node) && node.start >= at);
  if (!subject) throw new Error("no function starts there");
  const known = definitions(tree, subject);
  const title = [...known].find(([, node]) => node === subject)?.[0] ?? subject.id?.name ?? "the function";
  const reached = new Map([[subject, title]]);
  for (const [node] of reached) {
    for (const { name } of within(node)) {
      if (known.has(name) && !reached.has(known.get(name))) reached.set(known.get(name), name);
    }
  }
  // The body of an arrow may be in brackets, which are outside its range.
  const arrow = source.lastIndexOf("=>", subject.body.start) + "=>".length;
  const range = subject.expression ? { start: arrow, end: subject.end } : subject.body;
  const params = subject.params.map((param) => (param.left ?? param).name ?? "");
  const inner = [...reached].flatMap(([node, name]) => sites(node).map((s) => ({ ...s, in: name })));
  const all = [{ ...site("body", range), in: title, params }, ...inner];
  console.log(JSON.stringify(all.map((s) => ({ ...s, start: bytes(s.start), end: bytes(s.end) }))));
}

try {
  main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
