//! What a language knows about source text. Adapters are pure: they run nothing.
//!
//! # The driver protocol
//!
//! A driver follows the signature's [`Plan`](crate::value::Plan). It reads one line from descriptor 4, a
//! compact JSON array that has no white space outside strings, is UTF-8, and may hold `inf`, `-inf`
//! and `nan`:
//!
//! | target | request |
//! |---|---|
//! | function | `[COLUMNS..., ARGUMENTS...]` |
//! | design class | `[COLUMNS..., NAMES, [ARGUMENTS OF EACH CALL...]]` |
//! | round trip | `[COLUMNS..., LEG, ARGUMENT]`: 0 calls `there`, 1 calls `back`, and 2 both on one object |
//!
//! `COLUMNS` are the plan's records as tables: for each record, one array per field, with an element
//! per node. A node is its index in its table, and -1 is no node, in links and in arguments alike. So
//! the list `[7,8]` and the number 3 are sent as `[[7,8],[1,-1],0,3]`.
//!
//! A missing value is `null`, but a missing record is no node. A request has a map as the array of its keys and values in
//! turn, such as `["a",1,"b",2]`. An answer has it in braces, so that an array cannot pass for one; its keys may come in
//! any order, and an integer may be in quotes.
//!
//! A *parcel* is `[VALUES..., TABLES...]`. Its tables hold just the nodes that can be reached from its
//! values, each once, numbered in any order. For each of the plan's records there is first an array
//! with each node's index in the request, or -1 for a new one, and then the columns. Unless the plan
//! `shares_nodes`, every node may be called new. A function's answer
//! is the parcel of its result, if it has one, and of the arguments that it `reports`: returning the
//! second node of that list gives `[0,[1],[8],[-1]]`. A round trip's is the parcel of its last result. A
//! design class's is the array of its calls' results, with `null` for none; a result whose type holds nodes
//! is a parcel, made before the next call.
//!
//! To call a supplied function, the driver writes a line such as `["isBadVersion",4]` to the socket on
//! descriptor 5, and reads the result from it as a line. If that fails, it exits.
//!
//! The driver answers on descriptor 3. The last line there is the reply:
//!
//! | line | meaning |
//! |---|---|
//! | `ok VALUE` | the answer |
//! | `invalid WHY` | the result cannot be written, as a number where a node should be cannot: `WA` |
//! | `nothing WHY` | the function returned no value at all, where its language can tell that from null: `WA` |
//! | `crash` | an exception, whose trace is on standard error: `RE` |
//! | `memory` | the runtime ran out of memory: `MLE` |
//! | `missing WHY` | the function is not defined, or an import is not available: `CE` |
//!
//! These lines may come before it:
//!
//! | line | meaning |
//! |---|---|
//! | `begin` | The arguments are built, and none of the candidate's code has run. Written at once, but only for a request of 64 KiB or more. |
//! | `end LOAD CALL MEMORY` | The call is over, and the answer is not yet written. `LOAD` and `CALL` are the nanoseconds of CPU time that loading the candidate's code and calling it took, and `MEMORY` is the most bytes that both took beyond what was held at `begin`. Written at once if `begin` was, and else with the reply. |
//! | `note TEXT` | A remark for the candidate, such as a test line of theirs that failed and was passed over. |
//! | `during INDEX` | The call of a design class that failed, where the constructor is 0. A process that a signal or a panic ends may write it with no reply after it. The last such line counts, and `during none` takes the others back. |
//! | `unloadable` | The `crash` or `missing` that follows came from loading the file, which has seen nothing of the case. Every other case would end alike. |
//!
//! The judge measures the whole process. It believes `end` only as far as the rest fits the recipe's
//! [`Overhead`](super::Overhead) for the size of the request and of the expected answer.
//!
//! A driver that serves one case also has the arguments on standard input, one a line, as a program
//! would, unless some are secret; a shared process has nothing there. Standard output and standard error are the candidate's
//! debug output, and are flushed before the reply.
//!
//! A run that is out of time gets its language's [`interrupt`](super::Declaration::interrupt). It should then flush what was
//! printed, write `during`, report its stack as for a crash, and end.
//!
//! Under [`Isolation::Shared`](super::Isolation) the driver first writes `ready`, then serves
//! request after request. It puts the line `spoiled` before a reply if the process should not serve
//! another, as when a thread is left running. A fork that is shared does the same, without `ready`.

use super::declared::Declarations;
use super::idioms::Idioms;
use super::links::Links;
use super::syntax::Syntax;
use crate::files::File;
use crate::outcome::ErrorKind;
use crate::value::Signature;

/// A submitted file, decoded, with `\n` line endings.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// The file's name without its ending. It is the user's text: never part of a command.
    pub stem: &'a str,
    /// The submission's other files, which are staged beside it under their own names.
    pub helpers: &'a [File],
}

/// What a source file holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Shape {
    /// It defines the signature's function or class, outside comments and strings.
    pub defines_signature: bool,
    /// It has an entry point of its own, or is a script.
    pub has_entry_point: bool,
    /// It seems to read standard input. A file with all three is tried as a function and as a program.
    pub reads_input: bool,
}

/// A file to write into the folder in which a build runs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Staged {
    pub name: String,
    pub text: String,
}

/// An error that a program did not catch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Uncaught {
    /// A failed assertion. `message` is what its author wrote for this event, and never source text.
    Assertion { message: Option<String> },
    /// Any other.
    Error,
}

impl Uncaught {
    /// What a line such as `KIND: MESSAGE` reports, in a language whose assertions throw `assertion`.
    pub fn thrown(line: &str, assertion: &str) -> Uncaught {
        match line.split_once(": ").map_or((line, None), |(kind, message)| (kind, Some(message.to_owned()))) {
            (kind, message) if kind == assertion => Uncaught::Assertion { message },
            _ => Uncaught::Error,
        }
    }
}

/// One of a language's standard errors: the words by which a trace shows it, its name, and its kind.
pub type KnownError = (&'static str, &'static str, ErrorKind);

/// The part of a language that is code. The candidate's text is always staged as
/// [`Declaration::source`](super::Declaration::source), or named so by a line directive, with its
/// lines where they were. The runner puts the real file's name into messages.
pub trait Adapter: Sync {
    /// How its tokens and comments are written; `None` for a language that a user has declared.
    fn syntax(&self) -> Option<&'static Syntax>;

    /// What small edits need to know; `None` for a language that a user has declared.
    fn idioms(&self) -> Option<&'static Idioms> {
        None
    }

    /// How much a nameless text looks like this language: 0 if it is not in it, 1 if it may be, and one more for each
    /// sign of it that similar languages lack.
    fn likeness(&self, _text: &str) -> usize {
        0
    }

    /// What ties `text` to other files. It lies at `file`, which is empty for the main file, whose text is `main`.
    fn links(&self, _file: &str, _text: &str, _main: &str) -> Links {
        Links::default()
    }

    /// The endings of files that are only ever included in others, separated by spaces.
    fn header_endings(&self) -> &'static str {
        ""
    }

    /// The classes and functions of a starter or a solution, if the language states their types.
    fn declarations(&self, _text: &str) -> Option<Declarations> {
        None
    }

    /// Whether its types tell 64 bits from 32, and a character from a string.
    fn tells_widths(&self) -> bool {
        true
    }

    /// The code in a notebook's cell, without what only the notebook understands. Each line ends with a line break.
    fn notebook_cell(&self, cell: &str) -> String {
        cell.lines().map(|line| format!("{line}\n")).collect()
    }

    /// Why no code in this language can have `signature`, if that is so.
    fn refusal(&self, _signature: &Signature) -> Option<String> {
        None
    }

    /// Looks at `source` without building it.
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape;

    /// Where cases share a runtime: the parts of names through which code can reach something that outlives its case,
    /// separated by spaces. A file that has none of them is spared having each of its wrong answers confirmed alone.
    fn lasting_names(&self) -> Option<&'static str> {
        None
    }

    /// The files that the `function` recipe builds, or the text of a compile error.
    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String>;

    /// The files that the `program` recipe builds, or the text of a compile error.
    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String>;

    /// The files that the declaration's `prepare` steps build, once per toolchain.
    fn stage_support(&self) -> Vec<Staged> {
        Vec::new()
    }

    /// What a candidate starts from: LeetCode's form for a signature, else an empty program.
    fn starter(&self, signature: Option<&Signature>) -> String;

    /// What the result should say about a file that is graded as the function of `signature`, or else
    /// as a program: that an unused import was left out, for instance.
    fn notes(&self, _source: Source<'_>, _signature: Option<&Signature>) -> Vec<String> {
        Vec::new()
    }

    /// Like [`Adapter::notes`], but said only if the file is not accepted: that it has `void main`, for instance.
    fn hints(&self, _source: Source<'_>, _signature: Option<&Signature>) -> Vec<String> {
        Vec::new()
    }

    /// The names of the functions and classes that the file defines, among which a misspelt one is looked for.
    fn defined_names(&self, _source: Source<'_>) -> Vec<String> {
        Vec::new()
    }

    /// What LeetCode has and this machine lacks, with its remedy, if it is certain that this alone
    /// caused `complaint`: a compiler's output, a `missing` reply, or the trace of a crash. `version`
    /// is the toolchain's. The submission then gets no score.
    fn gap(&self, _source: Source<'_>, _complaint: &str, _version: &str) -> Option<String> {
        None
    }

    /// Why a wrong answer or a time-out says nothing against the file: it is written in a dialect that is not run
    /// here, and holds something that means another thing there. Unless it is accepted, it gets no score.
    fn other_dialect(&self, _source: Source<'_>) -> Option<String> {
        None
    }

    /// The undefined behaviour that a [checked](super::Recipe::checked) run has reported, in plain words
    /// and with the candidate's file and line. It quotes no value, since a hidden case may be the cause.
    fn undefined_behaviour(&self, _stderr: &str, _symbolized: &str) -> Option<String> {
        None
    }

    /// A compiler's output without what only concerns the driver.
    fn tidy_build_output(&self, output: &str) -> String {
        output.to_owned()
    }

    /// Arguments for the declaration's `symbolize` command, from what a crash left on standard error.
    fn crash_addresses(&self, _stderr: &str) -> Vec<String> {
        Vec::new()
    }

    /// The uncaught error that a program's standard error reports, if it does. This tells a validator that refuses an
    /// input from one that is broken. `code` is its exit code, unless a signal ended it.
    ///
    /// A problem's tools have `DESKJUDGE_ASSERTIONS` in their environment, and must then run with assertions on.
    fn uncaught(&self, source: Source<'_>, stderr: &str, code: Option<i32>) -> Option<Uncaught>;

    /// The errors that a candidate may be told of even where the case is hidden. The first that fits counts.
    fn known_errors(&self) -> &'static [KnownError] {
        &[]
    }

    /// The lines of the main file, staged as `source`, that a trace names, innermost first.
    fn lines_in_trace(&self, trace: &str, source: &str) -> Vec<usize> {
        numbers_after(trace, &format!("{source}:"))
    }

    /// Splits the standard error of a crash, or of an interrupted run, into what the candidate printed and a short
    /// trace without driver frames. `symbolized` is the output of the `symbolize` command, if it ran.
    fn split_trace(&self, stderr: &str, symbolized: &str) -> (String, String);
}

/// The number that follows `lead`, wherever that starts a word in `text`.
pub(super) fn numbers_after(text: &str, lead: &str) -> Vec<usize> {
    let starts =
        text.match_indices(lead).filter(|(at, _)| !text[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_'));
    starts
        .filter_map(|(at, _)| text[at + lead.len()..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
        .collect()
}
