// What a submission finds in its context without asking.
'use strict';
const fs = require('fs');
const path = require('path');
const vm = require('vm');
const { Refusal } = require('./values.js');

// These run inside each context, so that nothing a case adds to them reaches the next.
const nodes = new vm.Script(`(${() => {
  globalThis.global = globalThis;
  globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  };
  globalThis.ListNode = function ListNode(val = 0, next = null) {
    this.val = val;
    this.next = next;
  };
  Error.stackTraceLimit = 40;
  return { Array, TreeNode, ListNode };
}})()`);
const queues = new vm.Script(fs.readFileSync(path.join(__dirname, 'queues.js'), 'utf8'));

const QUEUES = ['Queue', 'PriorityQueue', 'MinPriorityQueue', 'MaxPriorityQueue'];
const BORROWED = ['Buffer', 'TextDecoder', 'TextEncoder', 'clearTimeout', 'performance', 'process', 'setTimeout', 'structuredClone'];

// It writes at once, because the driver never returns to the event loop.
function makeConsole() {
  const stream = (descriptor) => ({ write: (text) => fs.writeSync(descriptor, text) });
  return new console.Console({ stdout: stream(1), stderr: stream(2), ignoreErrors: false, colorMode: false });
}

function defineLazily(context, name, make) {
  const set = (value) => Object.defineProperty(context, name, { value, writable: true, configurable: true });
  Object.defineProperty(context, name, { get: () => set(make())[name], set, configurable: true });
}

// One of the author's own modules: it has the node types, and using anything else is a compile error.
function standIn(specifier, realm) {
  const refuse = () => {
    throw new Refusal(`missing the import ${JSON.stringify(specifier)} is not available`);
  };
  const main = realm[/ListNode|list.node/i.test(specifier) ? 'ListNode' : /Tree/i.test(specifier) ? 'TreeNode' : ''] ?? refuse;
  const known = { TreeNode: realm.TreeNode, ListNode: realm.ListNode, default: main, __esModule: true };
  const properties = Object.assign(main.bind(), known);
  // Compiled TypeScript reads through a copy that has the module's prototype.
  return Object.setPrototypeOf(properties, new Proxy(Function.prototype, { get: (base, key) => base[key] ?? refuse }));
}

// Fills a context, and returns its constructors and its `require`.
function supply(context) {
  const realm = { ...nodes.runInContext(context) };
  let library;
  const loadQueues = () => (library ??= queues.runInContext(context));
  for (const name of QUEUES) defineLazily(context, name, () => loadQueues()[name]);
  for (const name of BORROWED) defineLazily(context, name, () => globalThis[name]);
  defineLazily(context, 'console', makeConsole);
  const load = (specifier) => {
    realm.hasThreads ||= specifier.endsWith('worker_threads');
    if (require('module').isBuiltin(specifier)) return require(specifier);
    return /^@datastructures-js\/(priority-)?queue$/.test(specifier) ? loadQueues() : standIn(specifier, realm);
  };
  return { realm, load };
}

module.exports = { supply };
