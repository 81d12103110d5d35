// Serves cases, each in a context of its own. The argument is the build folder.
'use strict';
const fs = require('fs');
const path = require('path');
const vm = require('vm');
const { Refusal, parse, build, print } = require('./values.js');
const { supply } = require('./supplied.js');

const folder = process.argv[2];
const [[kind, name, owner], ...calls] = read('manifest.txt').split('\n').map((line) => line.split(' '));
const methods = new Map(calls.slice(1).map((call) => [call[0], call]));

// Where a context's globals are slow to reach, these are bound once instead.
const HOT_GLOBALS = 'Array, BigInt, Infinity, Map, Math, Number, Object, Set, String, parseInt, undefined';

// The realm of the case that is running or has just run.
let latest;

function read(file) {
  return fs.readFileSync(path.join(folder, file), 'utf8');
}

function send(line) {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(3, bytes, sent);
}

function* requests() {
  const chunk = Buffer.allocUnsafe(1 << 16);
  let parts = [];
  for (let length; (length = fs.readSync(4, chunk, 0, chunk.length, null)) > 0; ) {
    let rest = chunk.subarray(0, length);
    for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1), parts = []) {
      yield Buffer.concat([...parts, rest.subarray(0, end)]).toString();
    }
    parts.push(Buffer.from(rest));
  }
}

// The file becomes a function that gives back its top-level names.
function compile() {
  const names = [owner || name, 'TreeNode', 'ListNode'].map((word) => `typeof ${word} === 'undefined' ? null : ${word}`);
  const opening = `((${HOT_GLOBALS}) => function (require, module, exports) {\n`;
  const closing = `\n;return [${names}]; })(${HOT_GLOBALS})`;
  const text = read('solution.js').replace(/^#!/, '//');
  return new vm.Script(opening + text + closing, { filename: 'solution.js', lineOffset: -1 });
}

function member(object, wanted) {
  const letters = (word) => word.replace(/_/g, '').toLowerCase();
  if (typeof object[wanted] === 'function') return object[wanted];
  for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
    const found = Object.getOwnPropertyNames(holder).find((key) => letters(key) === letters(wanted));
    if (found && typeof object[found] === 'function') return object[found];
  }
  throw new Refusal(`missing \`${wanted}\` is not defined`);
}

// The object to call on and the function, wherever the file left it.
function locate(defined, exported) {
  if (owner && defined) {
    const object = typeof defined === 'function' && !Object.hasOwn(defined, name) ? new defined() : defined;
    return [object, member(object, name)];
  }
  const found = [defined, exported?.[name], exported?.default, exported].find((value) => typeof value === 'function');
  if (!found) throw new Refusal(`missing \`${name}\` is not defined`);
  return [undefined, found];
}

function answer(script, request) {
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  const { realm, load } = supply(context);
  latest = realm;
  const file = { exports: {} };
  const [defined, TreeNode, ListNode] = script.runInContext(context).call(file.exports, load, file, file.exports) ?? [];
  Object.assign(realm, TreeNode && { TreeNode }, ListNode && { ListNode });
  const convert = ([, , ...types], values) => types.map((type, index) => build(type, values[index], realm));
  const invoke = (object, callee, call, values) => {
    const given = convert(call, values);
    const result = Reflect.apply(callee, object, given);
    if (call[1] === 'void') return 'null';
    return call[1][0] === '#' ? print(call[2 + +call[1].slice(1)], given[call[1].slice(1)]) : print(call[1], result);
  };
  const [object, entry] = locate(defined, file.exports);
  if (kind === 'function') return invoke(object, entry, calls[0], request);
  const [names, values] = request;
  const instance = Reflect.construct(entry, convert(calls[0], values[0]));
  const results = names.map((method, index) =>
    index === 0 ? 'null' : invoke(instance, member(instance, method), methods.get(method), values[index]),
  );
  return `[${results}]`;
}

// Points the frames of compiled TypeScript back at the lines that were written.
function inSource(stack) {
  if (!fs.existsSync(path.join(folder, 'solution.js.map'))) return stack;
  const map = new (require('module').SourceMap)(JSON.parse(read('solution.js.map')));
  return stack.replace(/solution\.js:(\d+):(\d+)/g, (_, line, column) => {
    return `solution.ts:${map.findEntry(line - 1, column - 1).originalLine + 1}`;
  });
}

function serve(script, line) {
  try {
    return `ok ${answer(script, parse(line))}`;
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown.message;
    if (thrown?.message === 'Array buffer allocation failed') return 'memory';
    const report = typeof thrown?.stack === 'string' ? thrown.stack : `Uncaught ${require('util').inspect(thrown)}`;
    fs.writeSync(2, `\ndeskjudge-crash\n${inSource(report)}\n`);
    return 'crash';
  }
}

const script = compile();
send('ready');
for (const line of requests()) {
  const reply = serve(script, line);
  if (latest?.hasThreads) send('spoiled');
  send(reply);
}
process.exit(0);
