// Each page's script as the pieces that are joined to make it, read from the Rust constants and the templates that join them.
// A file that this fails to find is linted on its own, where the names of its neighbours are errors.
const fs = require("node:fs");
const path = require("node:path");

const REPORT = "src/report/html";
const ROOM = "src/room/pages.rs";

const inRepository = (file) => path.join(__dirname, "..", file);
const read = (file) => fs.readFileSync(inRepository(file), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

// The pieces that `code` stands for in the Rust file `home`, as {file, text}. A declaration that Rust writes has no file.
function piecesOf(code, home) {
  const files = captures(code, /include_str!\("([^"]+\.js)"\)/g).map((name) => path.join(path.dirname(home), name));
  const written = captures(code, /\\nconst (\w+) =/g).map((name) => ({ text: `let ${name};` }));
  const named = captures(code, /\b([A-Z][A-Z_]+)\b/g).flatMap((name) => {
    // It ends at the first `;` that no indented line or closing brace follows.
    const definition = new RegExp(`^(?:pub )?(?:const|static) ${name}: [^=]+=(.*?);\\n(?![ }])`, "ms");
    const owner = [home, `${REPORT}/mod.rs`].find((file) => definition.test(read(file)));
    return owner ? piecesOf(read(owner).match(definition)[1], owner) : [];
  });
  return [...files.map((file) => ({ file, text: read(file) })), ...written, ...named];
}

const template = (name) => read(`${REPORT}/templates/${name}`);
const [opening] = captures(template("page.html"), /<script>(.*?){% block script %}/gs);

// A template names constants of the Rust file that is called like it, and may hold statements of its own.
function reportPage(name) {
  const script = opening + captures(template(name), /{% block script %}(.*?){% endblock %}/gs).join("");
  return [...piecesOf(script, `${REPORT}/${path.basename(name, ".html")}.rs`), { text: script.replace(/{{.*?}}/g, "") }];
}

const reportPages = fs.readdirSync(inRepository(`${REPORT}/templates`)).filter((name) => template(name).includes('extends "page.html"'));
const roomScripts = captures(read(ROOM), /"\w+\.js" => (.*)/g);

module.exports = [...reportPages.map(reportPage), ...roomScripts.map((code) => piecesOf(code, ROOM))];
