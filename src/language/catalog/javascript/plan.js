// What the build says is to be called. `shared/script.rs` describes the plan, and `script.rs` what is added to it.
'use strict';
const fs = require('fs');

module.exports = JSON.parse(fs.readFileSync(`${process.argv[2]}/deskjudge/plan.json`, 'utf8'));
