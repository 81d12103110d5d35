// Lines to and from the judge. Both wait, because the driver never returns to the event loop.
'use strict';
const fs = require('fs');

function writeLine(descriptor, line) {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(descriptor, bytes, sent);
}

function* readLines(descriptor) {
  const chunk = Buffer.allocUnsafe(1 << 16);
  let parts = [];
  for (let length; (length = fs.readSync(descriptor, chunk, 0, chunk.length, null)) > 0; ) {
    let rest = chunk.subarray(0, length);
    for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1), parts = []) {
      yield Buffer.concat([...parts, rest.subarray(0, end)]);
    }
    parts.push(Buffer.from(rest));
  }
}

module.exports = { readLines, writeLine };
