// ESLint's recommended rules, for all JavaScript but solutions, submissions and samples.
const fs = require("node:fs");
const js = require("@eslint/js");
const { Linter } = require("eslint");
const globals = require("globals");
const bundles = require("./bundles.cjs");

// The names that a piece of a script declares at its top level, and those that it takes from elsewhere.
function withNames({ file, text }) {
  const linter = new Linter();
  linter.verify(text, { languageOptions: { sourceType: "script" } });
  // A piece with a syntax error has none. ESLint reports that error when it gets to the file.
  const { variables = [], through = [] } = linter.getSourceCode()?.scopeManager.globalScope ?? {};
  const declares = variables.filter(({ defs }) => defs.length).map(({ name }) => name);
  return { file, declares, takes: through.map(({ identifier }) => identifier.name) };
}

const pages = bundles.map((pieces) => pieces.map(withNames));
const joinedFiles = new Set(pages.flat().map(({ file }) => file).filter(Boolean));

// A file may take a name only if every page that holds the file declares it. Its own names need a use on any one of them.
function joined(file) {
  const neighbours = pages
    .filter((pieces) => pieces.some((piece) => piece.file === file))
    .map((pieces) => pieces.filter((piece) => piece.file !== file));
  const declared = neighbours.map((pieces) => pieces.flatMap(({ declares }) => declares));
  const everywhere = declared[0].filter((name) => declared.every((names) => names.includes(name)));
  const taken = neighbours.flat().flatMap(({ takes }) => takes);
  return {
    files: [file],
    languageOptions: { globals: Object.fromEntries(everywhere.map((name) => [name, "writable"])) },
    rules: { "joined/uses": ["error", ...new Set(taken)] },
  };
}

// Tells `no-unused-vars` of the uses in other files. Its `varsIgnorePattern` would excuse locals of the same names too.
const uses = {
  meta: { schema: false },
  create: ({ sourceCode, options }) => ({ Program: () => options.forEach((name) => sourceCode.markVariableAsUsed(name)) }),
};

// The editor's bundle is the object `CM`, so a name that it lacks is a property, which `no-undef` does not look at.
const exported = fs.readFileSync(`${__dirname}/../src/room/editor/exports.mjs`, "utf8").match(/(?<=^export {)[^}]+/gm).join().match(/\w+/g);
const unexported = {
  selector: `:matches(MemberExpression[object.name="CM"] > .property, VariableDeclarator[init.name="CM"] > ObjectPattern > * > .key)[name!=/^(${exported.join("|")})$/]`,
  message: "src/room/editor/exports.mjs does not export this.",
};

module.exports = [
  js.configs.recommended,
  { rules: { "no-undef": ["error", { typeof: true }] } },
  {
    files: ["src/language/**/*.js", ".ci/**/*.{js,cjs}"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  {
    files: ["src/report/**/*.js", "src/room/**/*.js", "tests/support/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    plugins: { joined: { rules: { uses } } },
    rules: { "no-restricted-syntax": ["error", unexported] },
  },
  ...[...joinedFiles].map(joined),
  // Its functions are called by statements in the tests' Rust.
  { files: ["tests/support/*.js"], rules: { "no-unused-vars": ["error", { vars: "local" }] } },
];
