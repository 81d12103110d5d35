"use strict";
// Colours source code and diffs. One rough grammar serves every language: it only has to help the eye.

const KEYWORDS = new Set(`and as async auto bool boolean break case catch char class const continue def default defer del
  do double elif else enum except export extends final finally float fn for from func function global go if impl import in
  int interface is lambda let long loop match mod mut namespace new nonlocal not or package pass private protected pub
  public raise range return self static struct super switch template this throw trait try type typedef unsigned use using
  var void where while with yield`.split(/\s+/));
const CONSTANTS = new Set("true false True False None NULL null nullptr nil undefined".split(" "));

function tokenPattern(language) {
  const likeC = /^(c|cpp|c\+\+|java|javascript|typescript|js|ts|rust|go|kotlin|csharp|swift)$/.test(language);
  const comment = likeC ? /\/\/.*|\/\*[^]*?(?:\*\/|$)/ : /#.*/;
  // In Rust an apostrophe may also open a lifetime, which never closes.
  const quoted = language === "rust" ? /'(?:\\.|[^'\\])'/ : /'(?:\\.|[^'\\\n])*'?/;
  const string = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|`[^`]*`|"(?:\\.|[^"\\\n])*"?/;
  return new RegExp(`(${comment.source})|(${string.source}|${quoted.source})|(\\d[\\w.]*)|(#?[A-Za-z_]\\w*)`, "g");
}

// Splits code into [text, class] pairs that together are the whole of it.
function* tokens(code, language) {
  let end = 0;
  for (const match of code.matchAll(tokenPattern(language))) {
    const [text, comment, string, numeral] = match;
    yield [code.slice(end, match.index), ""];
    end = match.index + text.length;
    if (comment) yield [text, "comment"];
    else if (string) yield [text, "string"];
    else if (numeral || CONSTANTS.has(text)) yield [text, "numeral"];
    else if (KEYWORDS.has(text) || text[0] === "#") yield [text, "keyword"];
    else yield [text, code[end] === "(" ? "call" : ""];
  }
  yield [code.slice(end), ""];
}

function span(className, textContent) {
  return Object.assign(document.createElement("span"), { className, textContent });
}

function highlightSource(pre) {
  const code = pre.textContent.trimEnd();
  let line = span("line", "");
  pre.replaceChildren(line);
  for (const [text, kind] of tokens(code, pre.dataset.language)) {
    text.split("\n").forEach((part, index) => {
      if (index > 0) pre.append((line = span("line", "")));
      if (part) line.append(kind ? span(kind, part) : part);
    });
  }
}

function highlightDiff(pre) {
  const kinds = { "+": "added-line", "-": "removed-line", "@": "muted" };
  pre.replaceChildren(...pre.textContent.split(/^/m).map((line) => span(kinds[line[0]] ?? "", line)));
}

function highlightAll(root) {
  root.querySelectorAll("pre.source").forEach(highlightSource);
  root.querySelectorAll('pre[data-fact="diff"]').forEach(highlightDiff);
}
