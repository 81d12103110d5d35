// Passes a solution's calls to supplied functions on to the judge.
'use strict';
const plan = require('./plan.js');
const { readLines, writeLine } = require('./lines.js');
const { Refusal, build, parse, print } = require('./values.js');

const SOCKET = 5;
const replies = readLines(SOCKET);

class Supplier {
  // Set when the file's top level is over, since its tests must not use up calls.
  isOpen = false;

  // Defines the functions in `context`, as globals or as the methods of a class.
  constructor(context, realm) {
    this.realm = realm;
    this.functions = plan.supplied.map((call) => (...values) => this.ask(call, values));
    if (plan.object) context[plan.object] = this.Class = class {};
    const holder = this.Class?.prototype ?? context;
    for (const [index, call] of plan.supplied.entries()) holder[call.name] = this.functions[index];
  }

  ask(call, values) {
    if (!this.isOpen) throw new Error(`${call.name} cannot be called before the solution is`);
    let parts;
    try {
      parts = call.params.map((type, index) => print(type, values[index]));
    } catch {
      throw new Refusal(`invalid it called \`${call.name}\` with an argument of the wrong type`);
    }
    const reply = exchange(`[${[JSON.stringify(call.name), ...parts]}]`);
    return call.returns ? build(call.returns, parse(`[${reply}]`, this.realm)[0], this.realm) : undefined;
  }
}

// Without a reply the judge has refused the call, and knows why. No handler of the candidate's may go on after that.
function exchange(line) {
  try {
    writeLine(SOCKET, line);
    return replies.next().value ?? process.reallyExit(1);
  } catch (error) {
    // Anything else, such as a full stack, is the solution's own failure.
    if (!error.syscall) throw error;
    return process.reallyExit(1);
  }
}

module.exports = { Supplier };
