// Keeps the candidate's time and memory apart from the driver's.
'use strict';

// V8 lets this many bytes of dead typed arrays gather before it collects them.
const DEAD_BUFFERS = 64 * 2 ** 20;
// Less garbage than a request of this length leaves costs less than a collection.
const WORTH_COLLECTING = 2 ** 20;
const MOST_PAUSES = 200;

let collect;

// The process's CPU time in nanoseconds, on all its threads.
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

function peakMemory() {
  return process.resourceUsage().maxRSS * 1024;
}

function collectGarbage() {
  if (!collect) {
    require('v8').setFlagsFromString('--expose-gc');
    collect = require('vm').runInNewContext('gc');
    require('v8').setFlagsFromString('--no-expose-gc');
  }
  collect();
}

// Lets the collector and the compiler finish what building the arguments has left them to do.
function settle(requestLength) {
  if (requestLength < WORTH_COLLECTING) return;
  collectGarbage();
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  for (let pauses = 0, quiet = 0; pauses < MOST_PAUSES && quiet < 3; pauses++) {
    const before = cpuTime();
    Atomics.wait(neverSet, 0, 0, 4);
    quiet = cpuTime() - before < 300_000 ? quiet + 1 : 0;
  }
}

// Typed arrays lie outside the heap, so its limit does not hold them. `grown` is the rise in peak memory.
function buffersExceed(limit, grown) {
  return grown > limit && require('v8').getHeapStatistics().external_memory > limit + DEAD_BUFFERS;
}

module.exports = { cpuTime, peakMemory, collectGarbage, settle, buffersExceed };
