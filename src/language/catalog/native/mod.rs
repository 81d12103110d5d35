//! What C and C++ share, and the crash report that Rust shares with them.

use super::shared::{Call, Code, Dialect, Edits, MAX_SEARCHES, indent, staged, trace};
use crate::language::Staged;
use crate::value::Class;

/// The words of C and C++ that a parameter might be called.
pub const KEYWORDS: &str = "auto bool case char class const default delete do double else enum float for friend int long \
    new operator private public register return short signed static struct switch template this union unsigned using void";

/// The signal handler that prints return addresses, and the script that finds out how to link.
pub fn linking_support() -> Vec<Staged> {
    vec![staged("crash.c", include_str!("crash.c")), staged("linking.sh", include_str!("linking.sh"))]
}

/// That, and the sources of the protocol.
pub fn support() -> Vec<Staged> {
    let runtime = [staged("runtime.h", include_str!("runtime.h")), staged("runtime.c", include_str!("runtime.c"))];
    linking_support().into_iter().chain(runtime).collect()
}

/// What follows `#name` in a preprocessor line.
pub fn directive<'a>(token: &'a str, name: &str) -> Option<&'a str> {
    token.strip_prefix('#')?.trim_start().strip_prefix(name).map(str::trim)
}

/// The name of the top-level `main`.
pub fn find_main(code: &Code<'_>) -> Option<usize> {
    let named = code.top_level().filter(|token| code.reads(*token, &["main", "("]));
    named.take(MAX_SEARCHES).find(|token| code.at(code.statement_end(*token)) == "}")
}

/// Takes out the author's own `main` and private headers. A header leaves a note, which is seen if
/// the build then fails.
pub fn remove_scaffolding<'a>(code: &'a Code<'a>) -> Edits<'a> {
    let mut edits = code.edit();
    if let Some(main) = find_main(code) {
        // Its preprocessor lines stay, since an `#if` may span its edge.
        for token in code.statement_start(main)..=code.statement_end(main) {
            if !code.at(token).starts_with('#') {
                edits.remove(token, token);
            }
        }
    }
    for token in code.tokens() {
        if let Some(header) = directive(code.at(token), "include").filter(|header| header.starts_with('"')) {
            let name = header.trim_matches('"').replace(['\\', '"', '\n'], "/");
            edits.replace(token, token, format!("#pragma message \"{name} is not available, and was left out\""));
        }
    }
    edits
}

/// Includes the candidate's file, and undoes its macros, so that they cannot change the driver.
pub fn include_candidate(text: &str, file: &str) -> String {
    let code = Code::new(text, Dialect::C);
    let defined = code.tokens().filter_map(|token| directive(code.at(token), "define"));
    let names = defined.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    let undone: String = names.filter(|name| !name.is_empty()).map(|name| format!("#undef {name}\n")).collect();
    format!("#include \"{file}\"\n{undone}")
}

/// The loop over a design class's calls, given the statements that construct and that call.
pub fn dispatch(class: &Class, construct: &str, call: impl Fn(Call<'_>) -> String) -> String {
    let branch = |method: Call<'_>| {
        format!("if (deskjudge_is_call(\"{}\")) {{\n{}}}\n", method.name, indent(&call(method), "    "))
    };
    let branches: String = Call::methods(class).map(branch).collect();
    format!("deskjudge_begin_calls();\n{construct}while (deskjudge_next_call()) {{\n{}}}\n", indent(&branches, "    "))
}

/// The output of GCC or Clang without the driver's places and excerpts. An error there stays, since
/// it says how the candidate's function differs from the problem's.
pub fn tidy(output: &str) -> String {
    let (mut text, mut hidden) = (String::new(), false);
    for line in output.lines() {
        if !line.starts_with(' ') || line.trim_start().starts_with("from ") {
            let place = line.split(": ").next().unwrap_or_default();
            let in_driver = ["driver.c", "deskjudge.h", "runtime.h"].iter().any(|file| place.contains(file));
            hidden = in_driver || line.contains("#pragma message") || line.starts_with("collect2");
            if let Some((_, error)) = line.split_once("error: ").filter(|_| in_driver) {
                text += &format!(
                    "error: cannot be called as the problem declares it: {}\n",
                    error.replace("deskjudge_", "")
                );
            } else if let Some((place, note)) =
                line.split_once("'#pragma message: ").or(line.split_once("‘#pragma message: "))
            {
                text += &format!("{place}{}\n", note.trim_end_matches(['\'', '’']));
            } else if let Some(at) = line.find("undefined reference") {
                let error = format!("error: {}\n", &line[at..]);
                text += if text.ends_with(&error) { "" } else { &error };
                hidden = true;
            } else if line.contains(".o: in function") {
                hidden = true;
            }
        }
        if !hidden {
            text += line;
            text.push('\n');
        }
    }
    text
}

/// The return addresses that the crash handler printed.
pub fn crash_addresses(stderr: &str) -> Vec<String> {
    let listed = stderr.rsplit_once(trace::CRASH_MARK).map_or("", |(_, addresses)| addresses);
    let is_address =
        |word: &&str| word.strip_prefix("0x").is_some_and(|digits| u64::from_str_radix(digits, 16).is_ok());
    listed.split_whitespace().take_while(is_address).take(64).map(str::to_owned).collect()
}

/// Splits off the runtime's last words, and adds the frames that `addr2line` found in `file`.
pub fn split_trace(stderr: &str, symbolized: &str, file: &str) -> (String, String) {
    const LAST_WORDS: [&str; 8] = [
        "terminate called",
        "Assertion ",
        "' panicked at ",
        ") panicked at ",
        "free(): ",
        "malloc(): ",
        "double free",
        "*** stack smashing",
    ];
    let printed = stderr.rsplit_once(trace::CRASH_MARK).map_or(stderr, |(printed, _)| printed);
    let (debug, message) = trace::split_at_last(printed, |line| LAST_WORDS.iter().any(|words| line.contains(words)));
    let frames = symbolized.lines().filter_map(|line| {
        let (function, location) = line.trim_start_matches(" (inlined by) ").rsplit_once(" at ")?;
        let name = function.split(['(', '<']).next().unwrap_or_default().trim_start_matches("solution::");
        Some(trace::frame(name.trim_start_matches("deskjudge_candidate::"), &trace::place_in(location, file)?))
    });
    (debug.to_owned(), trace::render(message, frames))
}
