// What a submission finds in its context without asking.
'use strict';
const fs = require('fs');
const path = require('path');
const vm = require('vm');
const { MAIN, resolve, makeRequire } = require('./modules.js');
const plan = require('./plan.js');
const { Refusal } = require('./values.js');

// The names of the node classes. The one that the plan calls `Node` is also `_Node`.
const CLASSES = ['TreeNode', 'ListNode', ...plan.records.flatMap(({ name }) => (name === 'Node' ? [name, '_Node'] : name))];
// These run inside each context, so that nothing a case adds to them reaches the next.
const nodes = new vm.Script(`${plan.definitions}
globalThis.global = globalThis;
Error.stackTraceLimit = 40;
({ parseJson: JSON.parse, Array, classes: { ${CLASSES} } })`);
const queues = new vm.Script(fs.readFileSync(path.join(__dirname, 'queues.js'), 'utf8'));

// The globals that LeetCode takes from each of its libraries.
const LIBRARIES = {
  lodash: ['_'],
  '@datastructures-js/deque': ['Deque'],
  '@datastructures-js/heap': ['Heap', 'MinHeap', 'MaxHeap'],
  '@datastructures-js/linked-list': ['LinkedList', 'LinkedListNode', 'DoublyLinkedList', 'DoublyLinkedListNode'],
  '@datastructures-js/priority-queue': ['PriorityQueue', 'MinPriorityQueue', 'MaxPriorityQueue'],
  '@datastructures-js/queue': ['Queue'],
  '@datastructures-js/set': ['EnhancedSet'],
  '@datastructures-js/stack': ['Stack'],
};
const QUEUES = /^@datastructures-js\/(priority-)?queue$/;
const words = new Set(fs.readFileSync(MAIN, 'utf8').match(/\w+/g));
// Each of those globals that can be supplied, with its library. One that the file never names would only cost time.
const GLOBALS = Object.entries(LIBRARIES).flatMap(([library, names]) => {
  const isSupplied = (name) => QUEUES.test(library) || (words.has(name) && resolve(library));
  return names.filter(isSupplied).map((name) => [name, library]);
});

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
  const main = realm.classes[/ListNode|list.node/i.test(specifier) ? 'ListNode' : /Tree/i.test(specifier) ? 'TreeNode' : ''] ?? refuse;
  const known = { ...realm.classes, default: main, __esModule: true };
  const properties = Object.assign(main.bind(), known);
  // Compiled TypeScript reads through a copy that has the module's prototype.
  return Object.setPrototypeOf(properties, new Proxy(Function.prototype, { get: (base, key) => base[key] ?? refuse }));
}

// Fills a context, and returns its constructors and its `require`. Remarks for the candidate go into `notes`.
function supply(context, notes) {
  const realm = { ...nodes.runInContext(context) };
  let ownQueues;
  const load = makeRequire(context, realm, (specifier) => {
    if (QUEUES.test(specifier)) return (ownQueues ??= queues.runInContext(context));
    notes.push(`The import ${JSON.stringify(specifier)} is not available, and was passed over.`);
    return standIn(specifier, realm);
  });
  for (const [name, library] of GLOBALS) {
    defineLazily(context, name, () => (name === '_' ? load(library) : load(library)[name]));
  }
  for (const name of BORROWED) defineLazily(context, name, () => globalThis[name]);
  defineLazily(context, 'console', makeConsole);
  // The build makes each top-level statement that the function does not need call this when it throws.
  context.deskjudgePassOver = (thrown, line) => {
    // The error's own text is left out, since it may quote a hidden case.
    const error = /^\w*Error$/.test(thrown?.name) ? thrown.name : 'an error';
    const what = thrown?.name === 'Exit' ? 'called process.exit' : `threw ${error}`;
    notes.push(`Line ${line} ${what} outside the function, and was passed over.`);
  };
  return { realm, require: load };
}

// The library that is not installed, if `thrown` comes from using one of its globals.
function absentLibrary(thrown) {
  if (thrown?.name !== 'ReferenceError') return undefined;
  const defines = (library) => LIBRARIES[library].some((name) => thrown.message === `${name} is not defined`);
  return Object.keys(LIBRARIES).find((library) => defines(library) && !resolve(library));
}

module.exports = { supply, absentLibrary };
