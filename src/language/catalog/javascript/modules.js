// A `require` that loads helper files and installed libraries inside a case's context, so that their state is fresh.
'use strict';
const fs = require('fs');
const { createRequire, isBuiltin } = require('module');
const path = require('path');
const vm = require('vm');
const { Refusal } = require('./values.js');

// The build's CommonJS copies of the submission's files.
const FOLDER = path.join(process.argv[2], 'deskjudge/modules');
const MAIN = path.join(FOLDER, 'deskjudge-function.js');

// Where a context's globals are slow to reach, these are bound once instead.
const HOT_GLOBALS = 'Array, BigInt, Infinity, Map, Math, Number, Object, Set, String, parseInt, undefined';

const scripts = new Map();
const resolved = new Map();

// The name of a file in traces. The judge puts the main file's real name in place of solution.js.
function shownName(file) {
  if (file === MAIN) return 'solution.js';
  return file.startsWith(FOLDER) ? `./${path.relative(FOLDER, file)}` : file;
}

// A file as a script that gives a function, which ends by returning `result`.
function compile(file, result = '') {
  if (!scripts.has(file)) {
    const text = fs.readFileSync(file, 'utf8').replace(/^\ufeff?#!/, '//');
    const body = file.endsWith('.json') ? `module.exports = ${text}` : text;
    const opening = `((${HOT_GLOBALS}) => function (require, module, exports) {\n`;
    const closing = `\n;return ${result}; })(${HOT_GLOBALS})`;
    scripts.set(file, new vm.Script(opening + body + closing, { filename: shownName(file), lineOffset: -1 }));
  }
  return scripts.get(file);
}

// The file that `specifier` means in the file `from`, if there is one.
function resolve(specifier, from = MAIN) {
  const key = `${from}\n${specifier}`;
  if (!resolved.has(key)) {
    // The package `datastructures-js` brings all the others, in a folder of its own.
    const bundle = specifier.startsWith('@datastructures-js/') && resolve('datastructures-js');
    resolved.set(key, lookUp(specifier.replace(/^(\..*)\.ts$/, '$1.js'), from) ?? (bundle && lookUp(specifier, bundle)));
  }
  return resolved.get(key);
}

function lookUp(specifier, from) {
  try {
    return createRequire(from).resolve(specifier);
  } catch {
    return undefined;
  }
}

// Gives the `require` of the main file. `standIn` gives what is used for a module that is not there.
function makeRequire(context, realm, standIn) {
  const loaded = new Map();
  function load(file) {
    if (!loaded.has(file)) {
      let script;
      try {
        script = compile(file);
      } catch (error) {
        throw new Refusal(`missing ${error.stack.split('\n')[0]}: ${error}`);
      }
      const module = { exports: {} };
      loaded.set(file, module);
      script.runInContext(context).call(module.exports, requireIn(file), module, module.exports);
    }
    return loaded.get(file).exports;
  }
  function requireIn(from) {
    function requireHere(specifier) {
      realm.hasThreads ||= specifier.endsWith('worker_threads');
      // The test runner would take over the driver's process.
      if (isBuiltin(specifier)) return specifier === 'node:test' ? standIn(specifier) : require(specifier);
      const file = resolve(specifier, from);
      return file ? load(file) : standIn(specifier);
    }
    // What `import name from` binds.
    requireHere.default = (specifier) => {
      const exported = requireHere(specifier);
      return exported?.__esModule ? exported.default : exported;
    };
    // What stands for `import.meta`.
    requireHere.meta = { url: `file://${from}`, filename: from, dirname: path.dirname(from), main: false };
    return requireHere;
  }
  return requireIn(MAIN);
}

// Points the frames of compiled TypeScript back at the lines that were written.
function inSource(stack) {
  for (const file of scripts.keys()) {
    if (!file.startsWith(FOLDER) || !fs.existsSync(`${file}.map`)) continue;
    const map = new (require('module').SourceMap)(JSON.parse(fs.readFileSync(`${file}.map`, 'utf8')));
    stack = stack.replace(/([^\s(]+)\.js:(\d+):(\d+)/g, (frame, stem, line, column) => {
      if (`${stem}.js` !== shownName(file)) return frame;
      return `${stem}.ts:${map.findEntry(line - 1, column - 1).originalLine + 1}`;
    });
  }
  return stack;
}

module.exports = { MAIN, compile, resolve, makeRequire, inSource };
