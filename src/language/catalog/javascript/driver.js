// Serves cases, each in a context of its own. The arguments are the build folder and the memory limit in KiB.
'use strict';
const fs = require('fs');
const vm = require('vm');
const { cpuTime, peakMemory, settle, buffersExceed } = require('./meter.js');
const { MAIN, compile, inSource } = require('./modules.js');
const { supply, absentLibrary } = require('./supplied.js');
const { Refusal, parse, build, print } = require('./values.js');

const LARGE_REQUEST = 64 * 1024;

const [folder, limitKib] = process.argv.slice(2);
const manifest = fs.readFileSync(`${folder}/deskjudge/manifest.txt`, 'utf8');
const [[kind, name, owner], ...rows] = manifest.split('\n').map((line) => line.split(' '));
const calls = rows.map(([called, result, ...params]) => {
  const inPlace = result[0] === '#' ? Number(result.slice(1)) : undefined;
  const answer = inPlace === undefined ? result : params[inPlace];
  return { called, params, inPlace, answer, yieldsObject: /Node|\[/.test(answer) };
});
const methods = new Map(calls.slice(1).map((call) => [call.called, call]));
const takesNodes = calls.some((call) => /Node/.test(call.params));

// The file becomes a function that gives back these of its top-level names.
const wanted = [owner || name, 'TreeNode', 'ListNode'];
const script = compile(MAIN, `[${wanted.map((word) => `typeof ${word} === 'undefined' ? null : ${word}`)}]`);

function send(lines) {
  const bytes = Buffer.from(`${lines}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(3, bytes, sent);
}

function* requests() {
  const chunk = Buffer.allocUnsafe(1 << 16);
  let parts = [];
  for (let length; (length = fs.readSync(4, chunk, 0, chunk.length, null)) > 0; ) {
    let rest = chunk.subarray(0, length);
    for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1), parts = []) {
      yield Buffer.concat([...parts, rest.subarray(0, end)]);
    }
    parts.push(Buffer.from(rest));
  }
}

function member(object, spelt) {
  if (typeof object[spelt] === 'function') return object[spelt];
  const letters = (word) => word.replace(/_/g, '').toLowerCase();
  for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
    const found = Object.getOwnPropertyNames(holder).find((key) => letters(key) === letters(spelt));
    if (found && typeof object[found] === 'function') return object[found];
  }
  throw new Refusal(`missing \`${spelt}\` is not defined`);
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

// One request, from its arguments to its reply.
class Case {
  // What goes to the judge with the reply.
  lines = [];
  notes = [];
  spent = { load: 0, call: 0 };

  constructor(request) {
    this.request = request;
    this.isLarge = request.length >= LARGE_REQUEST;
    this.context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
    Object.assign(this, supply(this.context, this.notes));
  }

  // The arguments of each call.
  buildArguments(given) {
    const convert = (call, values) => call.params.map((type, index) => build(type, values[index], this.realm));
    if (kind === 'function') return [convert(calls[0], given)];
    return given[0].map((called, index) => convert(index === 0 ? calls[0] : methods.get(called), given[1][index]));
  }

  charge(account, work) {
    const started = cpuTime();
    try {
      return work();
    } finally {
      this.spent[account] += cpuTime() - started;
    }
  }

  begin() {
    settle(this.request.length);
    if (this.isLarge) send('begin');
    this.held = peakMemory();
  }

  end() {
    if (this.held === undefined) return;
    const grown = peakMemory() - this.held;
    this.held = undefined;
    this.isOverLimit = buffersExceed(limitKib * 1024, grown);
    const line = `end ${this.spent.load} ${this.spent.call} ${grown}`;
    if (this.isLarge) send(line);
    else this.lines.push(line);
  }

  // Runs the file's top level. The author's test code may end with `process.exit`, which must not end the case.
  load(file) {
    const exit = process.exit;
    process.exit = () => {
      throw Object.assign(new Error('process.exit was called, and no answer was returned'), { name: 'Exit' });
    };
    try {
      return script.runInContext(this.context).call(file.exports, this.require, file, file.exports);
    } finally {
      process.exit = exit;
    }
  }

  answer() {
    const given = parse(this.request.toString(), this.realm);
    let values = this.buildArguments(given);
    this.begin();
    const file = { exports: {} };
    const [defined, TreeNode, ListNode] = this.charge('load', () => this.load(file)) ?? [];
    const own = { TreeNode: TreeNode ?? this.realm.TreeNode, ListNode: ListNode ?? this.realm.ListNode };
    if (takesNodes && (own.TreeNode !== this.realm.TreeNode || own.ListNode !== this.realm.ListNode)) {
      // The file has node classes of its own. The first arguments go before the second are built.
      Object.assign(this.realm, own);
      values.length = 0;
      settle(this.request.length);
      values = this.buildArguments(given);
      settle(this.request.length);
    }
    const write = this.charge('call', () => {
      const [object, entry] = locate(defined, file.exports);
      if (kind === 'class') return this.callClass(entry, given[0], values);
      const result = Reflect.apply(entry, object, values[0]);
      return () => print(calls[0].answer, calls[0].inPlace === undefined ? result : values[0][calls[0].inPlace]);
    });
    this.end();
    return write();
  }

  // Makes the calls, and gives a function that writes their results.
  callClass(constructor, names, values) {
    const instance = Reflect.construct(constructor, values[0]);
    const results = [null];
    for (let index = 1; index < names.length; index++) {
      const call = methods.get(names[index]);
      let result = Reflect.apply(member(instance, call.called), instance, values[index]);
      if (call.yieldsObject) {
        // A later call may change the result, so it is written now, with the clock stopped.
        const paused = cpuTime();
        result = print(call.answer, call.inPlace === undefined ? result : values[index][call.inPlace]);
        this.spent.call -= cpuTime() - paused;
      }
      results.push(result);
    }
    const written = (result, index) => {
      const call = methods.get(names[index]);
      if (index === 0 || call.answer === 'void') return 'null';
      return call.yieldsObject ? result : print(call.answer, result);
    };
    return () => `[${results.map(written)}]`;
  }

  serve() {
    let reply;
    try {
      reply = `ok ${this.answer()}`;
    } catch (thrown) {
      this.end();
      reply = refusal(thrown);
    }
    if (this.notes.length > 0 && !reply.startsWith('missing')) this.lines.push(`note ${this.notes[0]}`);
    if (this.realm.hasThreads) this.lines.unshift('spoiled');
    send([...this.lines, this.isOverLimit ? 'memory' : reply].join('\n'));
  }
}

// The reply to a case that ended with `thrown`.
function refusal(thrown) {
  if (thrown instanceof Refusal) return thrown.message;
  if (thrown?.message === 'Array buffer allocation failed') return 'memory';
  const library = absentLibrary(thrown);
  if (library) return `missing the import "${library}" is not available`;
  const report = typeof thrown?.stack === 'string' ? thrown.stack : `Uncaught ${require('util').inspect(thrown)}`;
  fs.writeSync(2, `\ndeskjudge-crash\n${inSource(report)}\n`);
  return 'crash';
}

send('ready');
for (const request of requests()) new Case(request).serve();
process.exit(0);
