// Between the judge's values and a context's. Nodes are not its concern.
'use strict';
const plan = require('./plan.js');

// Only these types have numbers that JSON cannot carry, and searching a long line for them is slow.
const HAS_WIDE_NUMBERS = /"(long|double)[["]/.test(JSON.stringify(plan));

// A reply other than an answer or a crash.
class Refusal {
  constructor(message) {
    this.message = message;
  }
}

// Numbers that JSON would refuse or round are left as strings, for `build`.
function parse(line, realm) {
  const quote = (token) => (token[0] === '"' ? token : `"${token}"`);
  const awkward = /"[^"\\]*(?:\\.[^"\\]*)*"|-?inf|nan|(?<=[[,])-?\d{16,}(?=[\],])/g;
  return realm.parseJson(HAS_WIDE_NUMBERS && /inf|nan|\d{16}/.test(line) ? line.replace(awkward, quote) : line);
}

function build(type, value, realm) {
  if (type.endsWith('[]')) {
    // The context has parsed these itself, and they need no conversion.
    if (/^(int|bool|char|string)\[/.test(type)) return value;
    const [element, items] = [type.slice(0, -2), new realm.Array()];
    for (const item of value) items.push(build(element, item, realm));
    return items;
  }
  if (typeof value !== 'string') return value;
  if (type === 'double') return Number(value.replace('inf', 'Infinity'));
  // A BigInt only where a number would be a different integer.
  if (type === 'long') return BigInt(Number(value)) === BigInt(value) ? Number(value) : BigInt(value);
  return value;
}

// Whether JSON writes an array of this depth exactly as `print` would.
function isPlain(value, depth, isLeaf) {
  if (depth === 0) return isLeaf(value);
  if (!Array.isArray(value)) return false;
  for (let index = 0; index < value.length; index++) if (!isPlain(value[index], depth - 1, isLeaf)) return false;
  return true;
}

const isArray = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
const isString = (value) => typeof value === 'string';
const PLAIN_LEAVES = {
  int: (value) => value === null || Number.isSafeInteger(value),
  long: Number.isSafeInteger,
  double: Number.isFinite,
  bool: (value) => typeof value === 'boolean',
  char: isString,
  string: isString,
};

function print(type, value) {
  if (isArray(value) && type.endsWith('[]')) {
    const [leaf, ...levels] = type.split('[');
    if (leaf in PLAIN_LEAVES && isPlain(value, levels.length, PLAIN_LEAVES[leaf])) return JSON.stringify(value);
    const element = type.slice(0, -2);
    return `[${Array.from(value, (item) => print(element, item))}]`;
  }
  if (type === 'bool' && (value === 0 || value === 1)) return `${value === 1}`;
  switch (typeof value) {
    case 'number':
      // An integer in full, since 1e21 and 4611686018427388000 would both be other values.
      return type !== 'double' && Number.isInteger(value) && !Number.isSafeInteger(value) ? `${BigInt(value)}` : `${value}`;
    case 'bigint':
    case 'boolean':
      return `${value}`;
    case 'string':
      return JSON.stringify(value);
    default:
      if (value === null) return 'null';
      throw new Refusal(`invalid it returned ${describe(value)} where the type ${type} is expected`);
  }
}

function describe(value) {
  return value === undefined ? 'undefined' : `a value of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}

module.exports = { Refusal, build, describe, isArray, parse, print };
