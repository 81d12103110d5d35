//! What JavaScript and TypeScript share: finding the function, the driver, and Node's traces.

use crate::language::catalog::shared::{Code, Dialect, MAX_SEARCHES, manifest, same_name, staged, trace, undefined};
use crate::language::{Shape, Source, Staged};
use crate::value::Signature;

/// The words that a parameter might be called.
pub const KEYWORDS: &str = "case class const default delete do else enum export for function import in let new package \
    private public return static switch this var void with";

pub fn inspect(source: Source<'_>, signature: &Signature) -> Shape {
    let code = Code::new(source.text, Dialect::Script);
    let has_entry_point = ["stdin", "stdout", "console", "readFileSync"].iter().any(|word| code.mentions(word));
    Shape { defines_signature: target(&code, signature).is_some(), has_entry_point, reads_input: false }
}

/// The file that tells the driver what to call.
pub fn stage_manifest(code: &Code<'_>, signature: &Signature) -> Result<Staged, String> {
    let target = target(code, signature).ok_or_else(|| undefined(signature))?;
    Ok(staged("manifest.txt", manifest(signature, &target)))
}

/// Says how Node is to read the file, so that it does not look in the folders above.
pub fn package(kind: &str) -> Staged {
    staged("package.json", format!("{{\"type\": \"{kind}\"}}\n"))
}

pub fn support() -> Vec<Staged> {
    vec![
        package("commonjs"),
        staged("driver.js", include_str!("driver.js")),
        staged("queues.js", include_str!("queues.js")),
        staged("supplied.js", include_str!("supplied.js")),
        staged("values.js", include_str!("values.js")),
    ]
}

/// The name as the candidate spelt it, then the class or object that holds it, if any.
fn target<'a>(code: &Code<'a>, signature: &Signature) -> Option<Vec<&'a str>> {
    let wanted = signature.name();
    let is_class = matches!(signature, Signature::Class(_));
    // `const lruCache = new LRUCache()` is an object of the class, not another spelling of it.
    let named = code.tokens().filter(|t| if is_class { code.at(*t) == wanted } else { same_name(code.at(*t), wanted) });
    let found = named.take(MAX_SEARCHES).filter_map(|token| Some((code.at(token), holder(code, token)?)));
    let (name, holder) = found.min_by_key(|(name, holder)| (*name != wanted, !holder.is_empty()))?;
    Some([name, holder].into_iter().filter(|word| !word.is_empty()).collect())
}

/// If `token` is the name in a definition, what it is a member of: nothing for a variable or an export.
fn holder<'a>(code: &Code<'a>, token: usize) -> Option<&'a str> {
    let back = |steps: usize| code.at(token.wrapping_sub(steps));
    let is_assigned = code.at(token + 1) == "=" && code.at(token + 2) != "=";
    // A program may well keep its table or its result in a variable called as the function is.
    let value = code.at(token + 2);
    let is_data = value.starts_with(|c: char| c.is_ascii_digit() || "[{-'\"`".contains(c))
        || matches!(value, "new" | "null" | "true" | "false" | "Array");
    if is_assigned && is_data || code.at(token + 1) == ";" {
        return None;
    }
    let Some(open) = code.parent(token) else {
        return match (back(2), back(1)) {
            (_, "function" | "class" | "var" | "let" | "const") => Some(""),
            ("exports", ".") if is_assigned => Some(""),
            ("prototype", ".") if is_assigned => Some(back(4)),
            (object, ".") if is_assigned => Some(object),
            _ => is_assigned.then_some(""),
        };
    };
    let is_member = code.at(open) == "{" && code.parent(open).is_none() && back(1) != ".";
    if !is_member || !matches!(code.at(token + 1), "(" | ":" | "=" | "<") {
        return None;
    }
    match (code.at(open.wrapping_sub(2)), code.before(open)) {
        ("exports", "=") | ("export", "default") => Some(""),
        (object, "=") => Some(object),
        _ => code.definition(token)?.owner().filter(|name| !name.is_empty()),
    }
}

/// Splits off the report of the driver, or Node's own, and keeps the frames in `file`.
pub fn split_trace(stderr: &str, file: &str) -> (String, String) {
    let (debug, report) = stderr.rsplit_once(trace::CRASH_MARK).unwrap_or_else(|| {
        // Node starts with the place and an excerpt, which a blank line ends.
        let is_place = |line: &str| {
            !line.starts_with(' ')
                && line.rsplit_once(':').is_some_and(|(path, number)| {
                    (path.ends_with(file) || path.starts_with("node:")) && number.parse::<u32>().is_ok()
                })
        };
        let (debug, report) = trace::split_at_last(stderr, is_place);
        let report = report.split_once("\n\n").map_or(report, |(_, rest)| rest);
        (debug, report.split("\nNode.js v").next().unwrap_or_default())
    });
    let frame = |text: &str| {
        let function = text.split_once(" (").map_or("", |(function, _)| function);
        let function = function.trim_start_matches("Object.").trim_start_matches("<anonymous>");
        Some(trace::frame(function, &trace::place_in(text, file)?))
    };
    (debug.to_owned(), trace::keep_frames(report, frame))
}
