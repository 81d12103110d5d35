// Between LeetCode notation and a context's values. Nothing here recurses over a tree or a list.
'use strict';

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
  return realm.parseJson(/inf|nan|\d{16}/.test(line) ? line.replace(awkward, quote) : line);
}

function build(type, value, realm) {
  if (type.endsWith('[]')) {
    // The context has parsed these itself, and they need no conversion.
    if (/^(int|bool|char|string)\[/.test(type)) return value;
    const [element, items] = [type.slice(0, -2), new realm.Array()];
    for (const item of value) items.push(build(element, item, realm));
    return items;
  }
  if (type === 'TreeNode') return buildTree(value, realm.TreeNode);
  if (type === 'ListNode') return value.reduceRight((next, val) => Object.assign(new realm.ListNode(val), { val, next }), null);
  if (typeof value !== 'string') return value;
  if (type === 'double') return Number(value.replace('inf', 'Infinity'));
  // A BigInt only where a number would be a different integer.
  if (type === 'long') return BigInt(Number(value)) === BigInt(value) ? Number(value) : BigInt(value);
  return value;
}

function buildTree(labels, TreeNode) {
  const order = [];
  labels.forEach((val, position) => {
    if (val === null) return;
    const node = new TreeNode(val);
    node.val = val;
    node.left = node.right = null;
    if (position > 0) order[(position - 1) >> 1][position % 2 ? 'left' : 'right'] = node;
    order.push(node);
  });
  return order[0] ?? null;
}

// Whether JSON writes an array of this depth exactly as `print` would.
function isPlain(value, depth, isLeaf) {
  if (depth === 0) return isLeaf(value);
  if (!Array.isArray(value)) return false;
  for (let index = 0; index < value.length; index++) if (!isPlain(value[index], depth - 1, isLeaf)) return false;
  return true;
}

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
  const isArray = Array.isArray(value) || ArrayBuffer.isView(value);
  if (isArray && type.endsWith('[]')) {
    const [leaf, ...levels] = type.split('[');
    if (leaf in PLAIN_LEAVES && isPlain(value, levels.length, PLAIN_LEAVES[leaf])) return JSON.stringify(value);
    const element = type.slice(0, -2);
    return `[${Array.from(value, (item) => print(element, item))}]`;
  }
  if (type === 'TreeNode' || type === 'ListNode') {
    if (value === undefined || (isArray && value.length === 0)) return 'null';
    if (value?.val !== undefined) return print('int[]', type === 'TreeNode' ? levelOrder(value) : labels(value));
    if (value !== null) throw new Refusal(`invalid it returned ${describe(value)}, not a ${type}`);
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

// A walk into a cycle repeats itself, so a node comes to equal the one half as deep on its path.
function extend(path, node, kind) {
  if (path[path.length >> 1] === node) throw new Refusal(`invalid the returned ${kind} has a cycle`);
  if (node.val === null) throw new Refusal(`invalid a node of the returned ${kind} has no value`);
  path.push(node);
}

function labels(head) {
  const path = [];
  for (let node = head; node; node = node.next) extend(path, node, 'list');
  return path.map((node) => node.val);
}

function levelOrder(root) {
  const [path, pending, leave, order] = [[], [root], {}, [root]];
  while (pending.length > 0) {
    const node = pending.pop();
    if (node === leave) path.pop();
    else if (node) {
      extend(path, node, 'tree');
      pending.push(leave, node.left, node.right);
    }
  }
  for (const node of order) if (node) order.push(node.left, node.right);
  return order.map((node) => (node ? node.val : null));
}

module.exports = { Refusal, parse, build, print };
