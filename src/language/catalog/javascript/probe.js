// Weighs the heap that a call holds, while complexity is measured. The judge reads the stack from outside.
//
// Only a collection tells what is in use from garbage. So the judge sends a case twice. The first run finds how much
// it allocates; for the second, the young generation is filled so far that a collection comes near the call's end.
// The old generation's size jumps about, so it counts only by what collections move there.
'use strict';
const v8 = require('v8');
const { collectGarbage } = require('./meter.js');

// A call that allocates fewer bytes is not worth a collection.
const LITTLE = 4096;
const NEAR_THE_END = 0.9;
const FILLER_LENGTH = 62;
const FILLER_BYTES = FILLER_LENGTH * 8 + 48;

const space = (name) => v8.getHeapSpaceStatistics().find((each) => each.space_name === name);

function sizes() {
  const large = space('new_large_object_space').space_used_size;
  return { large, external: v8.getHeapStatistics().external_memory, small: space('new_space').space_used_size };
}

// The bytes in the young or the old generation, as a collection's report has them.
function generation({ heapSpaceStatistics }, isYoung) {
  const spaces = heapSpaceStatistics.filter(({ spaceName }) => spaceName.startsWith('new_') === isYoung);
  return spaces.reduce((sum, { spaceUsedSize }) => sum + spaceUsedSize, 0);
}

// Fills the young generation with garbage until about `room` bytes are left.
function leaveRoom(room) {
  const fillers = (space('new_space').space_available_size - room) / FILLER_BYTES;
  for (let made = 0; made < fillers; made++) new Array(FILLER_LENGTH);
}

// By request, the bytes of small objects that its first run allocated, unless that set off a collection.
const rehearsals = new Map();

class Scale {
  constructor(request) {
    this.key = require('crypto').createHash('sha256').update(request).digest('hex');
    this.allocated = rehearsals.get(this.key) ?? 0;
  }

  start() {
    collectGarbage();
    this.profiler = new v8.GCProfiler();
    if (this.allocated > LITTLE) leaveRoom(this.allocated * NEAR_THE_END);
    this.profiler.start();
    this.before = sizes();
  }

  // What the `end` line gains.
  weight() {
    if (!this.profiler) return '';
    const [now, { before }] = [sizes(), this];
    const collections = this.profiler.stop().statistics;
    this.profiler = undefined;
    if (collections.length === 0) {
      rehearsals.set(this.key, now.small - before.small);
      return ` ${Math.max(0, now.small - before.small + now.large - before.large + now.external - before.external)}`;
    }
    let [most, promoted] = [now.large, 0];
    for (const { beforeGC, afterGC } of collections) {
      promoted += generation(afterGC, false) - generation(beforeGC, false);
      const external = afterGC.heapStatistics.externalMemory - before.external;
      most = Math.max(most, promoted + generation(afterGC, true) + external);
    }
    // A collection that came early was set off by one large object, which it could not see yet.
    const since = now.small - generation(collections.at(-1).afterGC, true);
    if (this.allocated > LITTLE) most += Math.max(0, Math.round(since - this.allocated * (1 - NEAR_THE_END)));
    return ` ${most}`;
  }
}

module.exports = { Scale };
