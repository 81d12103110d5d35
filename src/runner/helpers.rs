//! The files beside a solution that it uses.
//!
//! Each language says which names a text asks for. One search follows those from file to file, and
//! asks for nothing else, so a huge folder costs no more than a small one.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Engine, Recognised};
use crate::files::{File, Submission, is_litter, read_limited};
use crate::text::decode_lossy;

const MOST_HELPERS: usize = 200;
/// Go names no files, so this many of a folder's are read to see what they declare.
const MOST_PACKAGE_FILES: usize = 500;
const LARGEST_HELPER: u64 = 16 << 20;
const C_SOURCES: [&str; 4] = ["c", "cpp", "cc", "cxx"];
const C_HEADERS: [&str; 7] = ["h", "hpp", "hh", "hxx", "inc", "inl", "tpp"];
const SCRIPT_ENDINGS: [&str; 8] = ["", ".js", ".ts", ".mjs", ".cjs", ".d.ts", "/index.js", "/index.ts"];
/// Names that the language or the judge supplies, and that a neighbour's own version must not replace.
const SUPPLIED: [&str; 7] = ["TreeNode", "ListNode", "max", "min", "main", "init", "_"];

/// The files that a solution may use, named from its folder.
pub trait Neighbours {
    /// The file's bytes, if it is there and may be used.
    fn read(&self, name: &str) -> Option<Vec<u8>>;

    /// The names of the files in the solution's own folder.
    fn list(&self) -> Vec<String>;
}

/// The files in and below a folder, without litter, links, and the paths that `is_barred` names.
pub struct OnDisk<'a> {
    pub folder: &'a Path,
    /// Is asked about the file and about each folder on the way to it.
    pub is_barred: &'a dyn Fn(&Path) -> bool,
}

impl Neighbours for OnDisk<'_> {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let mut path = self.folder.to_owned();
        for part in name.split('/') {
            path.push(part);
            if is_litter(part) || path.symlink_metadata().ok()?.is_symlink() || (self.is_barred)(&path) {
                return None;
            }
        }
        read_limited(&path, LARGEST_HELPER).ok()
    }

    fn list(&self) -> Vec<String> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// Whether it is code that seems to read standard input.
pub fn reads_input(engine: &Engine, submission: &Submission) -> bool {
    matches!(Recognised::of(engine, submission, None), Ok(Recognised::Code(code)) if code.shape(None).reads_input)
}

/// The source files that `submission` uses, directly or through one another, in order of name.
pub fn find(engine: &Engine, submission: &Submission, neighbours: &dyn Neighbours) -> Vec<File> {
    if submission.is_sheet() || submission.is_plugin() || submission.bytes().is_empty() {
        return Vec::new();
    }
    let Ok(main) = Recognised::of(engine, submission, None) else { return Vec::new() };
    let is_source = |name: &str| engine.languages().for_file(name).is_some() || C_HEADERS.contains(&ending(name));
    let mut asked = HashSet::from([submission.file_name().to_owned()]);
    let mut texts = vec![(String::new(), main.text().to_owned())];
    let (mut found, mut room) = (Vec::new(), Submission::MAX_SIZE as usize);
    let package = if main.language() == "go" { go_package(main.text(), neighbours) } else { Vec::new() };
    let mut next = 0;
    while let Some((file, text)) = texts.get(next) {
        let wanted = match main.language() {
            "python" => python(file, text),
            "javascript" | "typescript" => script(file, text),
            "c" | "cpp" => c(file, text, neighbours),
            "rust" => rust(file, text),
            "java" => java(file, text, main.text()),
            "go" => go(text, &package),
            _ => Vec::new(),
        };
        for name in wanted.iter().filter_map(|name| tidy(name)) {
            if found.len() < MOST_HELPERS
                && is_source(&name)
                && asked.insert(name.clone())
                && let Some(bytes) = neighbours.read(&name).filter(|bytes| bytes.len() <= room)
            {
                room -= bytes.len();
                texts.push((name.clone(), decode_lossy(&bytes)));
                found.push(File { name, bytes });
            }
        }
        next += 1;
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// A pattern that is compiled once.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}

/// The text of the first group in each match.
fn all<'t>(pattern: &Regex, text: &'t str) -> Vec<&'t str> {
    pattern.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

fn without_comments(text: &str) -> String {
    pattern!(r#"("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|//.*|/\*(?s:.*?)\*/"#).replace_all(text, "$1 ").into_owned()
}

fn bare_code(text: &str) -> String {
    pattern!(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|//.*|/\*(?s:.*?)\*/"#)
        .replace_all(text, " ")
        .into_owned()
}

fn ending(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, ending)| ending)
}

/// The path of `name` as written in `file`.
fn beside(file: &str, name: &str) -> String {
    file.rsplit_once('/').map_or(name.to_owned(), |(folder, _)| format!("{folder}/{name}"))
}

/// `path` without `.` and `..`, unless it leaves the solution's folder.
fn tidy(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn python(file: &str, text: &str) -> Vec<String> {
    let text =
        pattern!(r#"(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|\\\n"#).replace_all(text, " ");
    let statement = pattern!(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import\b[ \t]*(\([^)]*|[^;\n]*)");
    let mut wanted = Vec::new();
    for found in statement.captures_iter(&text) {
        let [dots, package, names] = [1, 2, 3].map(|group| found.get(group).map_or("", |it| it.as_str()));
        let root = if dots.is_empty() { String::new() } else { beside(file, &"../".repeat(dots.len() - 1)) };
        for name in names.trim_start_matches('(').split(',').filter_map(|name| name.split_whitespace().next()) {
            let mut path = root.clone();
            for part in package.split('.').chain(name.split('.')).filter(|part| !part.is_empty()) {
                wanted.extend([format!("{path}{part}.py"), format!("{path}{part}/__init__.py")]);
                path = format!("{path}{part}/");
            }
        }
    }
    wanted
}

fn script(file: &str, text: &str) -> Vec<String> {
    let text = without_comments(text);
    let mut wanted = Vec::new();
    for path in all(pattern!(r#"\b(?:require|import|from)\s*\(?\s*["'`](\.\.?/[^"'`\n]*)"#), &text) {
        let path = beside(file, path.trim_end_matches('/'));
        wanted.extend(SCRIPT_ENDINGS.map(|ending| format!("{path}{ending}")));
        // TypeScript names a module by what it will be compiled to.
        if let Some(stem) = path.strip_suffix(".js") {
            wanted.push(format!("{stem}.ts"));
        }
    }
    wanted
}

fn c(file: &str, text: &str, neighbours: &dyn Neighbours) -> Vec<String> {
    let mut wanted = Vec::new();
    for path in all(pattern!(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#), &without_comments(text)) {
        wanted.extend([beside(file, path), path.to_owned()]);
    }
    if let Some((stem, _)) = file.rsplit_once('.').filter(|(_, ending)| C_HEADERS.contains(ending)) {
        let has_main = |bytes: Vec<u8>| pattern!(r"\bmain\s*\(").is_match(&bare_code(&decode_lossy(&bytes)));
        for source in C_SOURCES.map(|ending| format!("{stem}.{ending}")) {
            if !neighbours.read(&source).is_none_or(has_main) {
                wanted.push(source);
            }
        }
    }
    wanted
}

fn rust(file: &str, text: &str) -> Vec<String> {
    let text = without_comments(text);
    let own_folder = file.strip_suffix(".rs").filter(|_| !file.ends_with("/mod.rs"));
    let mut wanted = Vec::new();
    for module in all(pattern!(r"\bmod\s+(?:r#)?(\w+)\s*;"), &text) {
        let path = own_folder.map_or_else(|| beside(file, module), |folder| format!("{folder}/{module}"));
        wanted.extend([format!("{path}.rs"), format!("{path}/mod.rs")]);
    }
    for path in all(pattern!(r#"(?:#\[\s*path\s*=|\binclude!\s*\()\s*"([^"\n]+)""#), &text) {
        wanted.push(beside(file, path));
    }
    wanted
}

/// A class lies in the file of its name, in the same package or in an imported one.
fn java(file: &str, text: &str, main: &str) -> Vec<String> {
    let (text, main) = (bare_code(text), bare_code(main));
    let declaration = pattern!(r"\b(?:class|interface|enum|record)\s+(\w+)");
    let mut settled: HashSet<&str> = all(declaration, &text).into_iter().chain(all(declaration, &main)).collect();
    let home = all(pattern!(r"\bpackage\s+([\w.]+)"), &main).first().map_or(String::new(), |it| format!("{it}."));
    let (mut wanted, mut folders) = (Vec::new(), vec![beside(file, "")]);
    for import in all(pattern!(r"\bimport\s+(?:static\s+)?([\w.]+)"), &text) {
        settled.extend(import.rsplit('.').next());
        let path = import.strip_prefix(&home).unwrap_or(import).replace('.', "/");
        // What is imported may be a class, a member of one, or all of a package.
        wanted.push(format!("{path}.java"));
        wanted.extend(path.rsplit_once('/').map(|(class, _)| format!("{class}.java")));
        if path.ends_with('/') && !path.starts_with("java") {
            folders.push(path);
        }
    }
    for name in all(pattern!(r"(\w+)"), &text) {
        if name.starts_with(char::is_uppercase) && settled.insert(name) {
            wanted.extend(folders.iter().map(|folder| format!("{folder}{name}.java")));
        }
    }
    wanted
}

/// The names that a Go file declares at its top level, with `.` before those of methods.
fn go_declarations(code: &str) -> HashSet<String> {
    let mut names = all(pattern!(r"(?m)^(?:func|type|var|const)\s+(\w+)"), code);
    for block in all(pattern!(r"(?ms)^(?:type|var|const)\s*\((.*?)^\)"), code) {
        names.extend(all(pattern!(r"(?m)^(?:\t| {2,4})(\w+)"), block));
    }
    let methods = all(pattern!(r"(?m)^func\s*\([^)]*\)\s*(\w+)"), code).into_iter().map(|name| format!(".{name}"));
    names.into_iter().map(str::to_owned).chain(methods).collect()
}

/// The other files of the package, each with what it declares. One that declares something that the
/// solution does too, such as `main`, is another program.
fn go_package(main: &str, neighbours: &dyn Neighbours) -> Vec<(String, HashSet<String>)> {
    let package_of = |code: &str| all(pattern!(r"(?m)^package\s+(\w+)"), code).first().unwrap_or(&"main").to_string();
    let main = bare_code(main);
    let (package, own) = (package_of(&main), go_declarations(&main));
    let mut names = neighbours.list();
    names.retain(|name| name.ends_with(".go") && !name.ends_with("_test.go"));
    names.sort();
    let mut files = Vec::new();
    for name in names.into_iter().take(MOST_PACKAGE_FILES) {
        let Some(bytes) = neighbours.read(&name) else { continue };
        let code = bare_code(&decode_lossy(&bytes));
        let declared = go_declarations(&code);
        let clashes = declared.intersection(&own).any(|name| !name.starts_with('.') && name != "init" && name != "_");
        if package_of(&code) == package && !clashes {
            files.push((name, &declared - &own));
        }
    }
    files
}

fn go(text: &str, package: &[(String, HashSet<String>)]) -> Vec<String> {
    let code = bare_code(text);
    let mut local = HashSet::from(SUPPLIED);
    for names in all(pattern!(r"((?:\w+\s*,\s*)*\w+)\s*:="), &code) {
        local.extend(names.split(',').map(str::trim));
    }
    for names in all(pattern!(r"(?:\bvar\s|\bconst\s|[(,])\s*((?:\w+\s*,\s*)*\w+)[ \t]+(?:\w|\[\]|\*\w)"), &code) {
        local.extend(names.split(',').map(str::trim));
    }
    let used: HashSet<&str> = all(pattern!(r"(\.?\w+)"), &code).into_iter().filter(|it| !local.contains(it)).collect();
    let is_used = |declared: &HashSet<String>| declared.iter().any(|name| used.contains(name.as_str()));
    package.iter().filter(|(_, declared)| is_used(declared)).map(|(name, _)| name.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::EngineOptions;

    struct Listed<'a>(&'a [(&'a str, &'a str)]);

    impl Neighbours for Listed<'_> {
        fn read(&self, name: &str) -> Option<Vec<u8>> {
            self.0.iter().find(|file| file.0 == name).map(|file| file.1.into())
        }

        fn list(&self) -> Vec<String> {
            self.0.iter().map(|file| file.0.to_owned()).collect()
        }
    }

    /// What the first file uses of the others.
    fn used(files: &[(&str, &str)]) -> String {
        let main = Submission::file(files[0].0.to_owned(), files[0].1.into(), None);
        let found = find(&Engine::new(EngineOptions::default(), None), &main, &Listed(files));
        found.into_iter().map(|file| file.name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn python_imports_are_followed_through_packages_and_circles() {
        let main = "import os, a as b\nfrom p import (\n q,\n)\n# import no\n'''\nimport no\n'''";
        let files = [
            ("m.py", main),
            ("a.py", "import m"),
            ("p/__init__.py", ""),
            ("p/q.py", "from .r import *"),
            ("p/r.py", ""),
        ];
        assert_eq!(used(&[&files[..], &[("no.py", "")]].concat()), "a.py p/__init__.py p/q.py p/r.py");
    }

    #[test]
    fn scripts_and_rust_name_their_modules() {
        let main = "import {a} from './a.js';\nrequire('./l');\n// require('./no')\nrequire('../a')";
        assert_eq!(used(&[("m.ts", main), ("a.ts", ""), ("l/index.js", ""), ("no.js", "")]), "a.ts l/index.js");
        assert_eq!(used(&[("m.rs", "mod a;"), ("a.rs", "pub mod b;"), ("a/b.rs", ""), ("b.rs", "")]), "a.rs a/b.rs");
    }

    #[test]
    fn a_header_brings_its_source_unless_that_is_a_program() {
        let main = "#include \"a.h\"\n#include \"b.h\"\n#include \"key.txt\"\n#include \"/a.h\"";
        let files = [("m.c", main), ("a.h", ""), ("a.c", ""), ("b.h", ""), ("b.c", "int main() {}"), ("key.txt", "")];
        assert_eq!(used(&files), "a.c a.h b.h");
    }

    #[test]
    fn java_and_go_take_only_what_is_used_and_not_declared() {
        let main = "import u.*; class Main extends A { class In {} In i = new B(); /* No x */ }";
        let files = [("Main.java", main), ("A.java", ""), ("u/B.java", ""), ("In.java", ""), ("No.java", "")];
        assert_eq!(used(&files), "A.java u/B.java");
        let files = [
            ("m.go", "package main\nfunc main() { n := wins(1); print(max(n, 1)) }"),
            ("a.go", "package main\nfunc wins(n int) int { return n % period }"),
            ("b.go", "package main\nconst (\n\tperiod = 6\n)"),
            ("old.go", "package main\nfunc wins() {}\nfunc main() {}"),
            ("other.go", "package main\nvar n int\nfunc max() {}"),
        ];
        assert_eq!(used(&files), "a.go b.go");
    }
}
