//! What a finished run amounts to.

use std::io;

use super::program::Protocol;
use super::{Call, Program, Worker};
use crate::language::KnownError;
use crate::outcome::{Cause, Verdict};
use crate::sandbox::{Breach, Ending, Finished, SharedServer, Usage, signal_in_words};
use crate::text::{byte_size, shorten};
use crate::value::{Answer, Blob, Exchange, Input, Reading, SharedNodes, Signature, Value};

/// The most characters of debug output that are kept for one case.
const MAX_KEPT: usize = 2000;

/// What a result says where [`Reading::ReturnedLoosely`] was needed. It tells nothing of the case.
pub const DIGITS_NOTE: &str =
    "It returned digits in a string, such as \"7\", where an integer is declared. That is accepted, as on LeetCode.";

/// One case, run but not yet compared.
#[derive(Debug)]
pub struct Run {
    pub answer: Result<Answer, NoAnswer>,
    pub usage: Usage,
    /// What the call alone took, if its growth is being measured.
    pub call: Option<Call>,
    /// The start of what it printed besides its answer.
    pub printed: String,
    /// The standard output of a program, whether or not it amounts to an answer.
    pub output: Option<Blob>,
    /// Whether it was still computing or printing when a limit stopped it, and not asleep.
    pub was_busy: bool,
    /// What its driver has to say about the file.
    pub note: Option<String>,
    /// How often it called the supplied functions, if there are any.
    pub calls: Option<u64>,
    /// The call of a design class in which it failed, by its driver's word.
    pub during: Option<usize>,
    /// Whether its driver says that the file failed to load, before anything of the case could matter.
    pub is_unloadable: bool,
    /// All of standard error, if the process did not end well.
    pub(super) last_words: Option<String>,
    /// Whether its process had served other cases.
    pub(super) was_shared: bool,
    /// Whether its process asked not to serve another.
    pub(super) is_spoiled: bool,
}

impl Run {
    /// An answer that no process of ours gave.
    pub fn of(answer: Result<Answer, NoAnswer>) -> Run {
        Run {
            answer,
            usage: Usage::default(),
            call: None,
            printed: String::new(),
            output: None,
            was_busy: false,
            note: None,
            calls: None,
            during: None,
            is_unloadable: false,
            last_words: None,
            was_shared: false,
            is_spoiled: false,
        }
    }
}

/// A run that gave no answer of the right type.
#[derive(Debug)]
pub struct NoAnswer {
    pub verdict: Verdict,
    pub message: String,
    /// What it gave instead.
    pub actual: Option<Answer>,
    pub cause: Option<Cause>,
    pub error: Option<&'static KnownError>,
    /// The line of the main file at which it crashed or was stopped.
    pub line: Option<u32>,
    /// The nodes of an argument that are in what should be its copy.
    pub shared: Option<Box<SharedNodes>>,
}

impl NoAnswer {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> NoAnswer {
        NoAnswer { verdict, message: message.into(), actual: None, cause: None, error: None, line: None, shared: None }
    }

    /// Whether it is a wrong result or an everyday exception, either of which leaves a runtime sound.
    pub(super) fn is_ordinary(&self) -> bool {
        self.verdict == Verdict::WrongAnswer || self.error.is_some_and(|(.., kind)| kind.is_ordinary())
    }

    fn wrong(message: String, actual: Answer) -> NoAnswer {
        NoAnswer { actual: Some(actual), ..NoAnswer::new(Verdict::WrongAnswer, message) }
    }
}

/// A value that code gave back, as an answer of the right type.
pub fn conform(signature: Option<&Signature>, input: &Input, value: Value) -> Result<Answer, NoAnswer> {
    match (signature, value) {
        (Some(signature), value) => {
            (signature.conform_answer(input.arguments(), value.clone(), Reading::Returned).map(Answer::of))
                .map_err(|why| NoAnswer::wrong(format!("the result has the wrong type: {why}"), Answer::of(value)))
        }
        (None, Value::Str(text)) => Ok(Answer::Text(text.into())),
        (None, other) => Ok(Answer::Text(format!("{other}\n").into())),
    }
}

impl Worker<'_> {
    /// Reads a finished run. A driver's answer, to `exchange`, is not held against its type yet.
    pub(super) fn read(&self, input: &Input, finished: Finished, exchange: Option<&Exchange>) -> io::Result<Run> {
        let reply = finished.reply.to_text()?;
        let last_line = reply.lines().next_back().unwrap_or_default();
        let (word, rest) = last_line.split_once(' ').unwrap_or((last_line, ""));
        let protocol = self.program.protocol;
        let ended_well = matches!(finished.ending, Ending::Exited(0) | Ending::Replied);
        let is_answer = protocol == Protocol::Standard && ended_well && finished.breach.is_none();
        let mut stdout = if is_answer { String::new() } else { finished.stdout.preview(MAX_KEPT) };
        let mut stderr = finished.stderr.clone();
        let answer = match (finished.breach, word) {
            (Some(breach @ (Breach::Cpu | Breach::Wall { .. } | Breach::Output { .. } | Breach::Memory)), _) => {
                Err(self.program.stopped(self.breach(breach, &finished.usage), &mut stderr)?)
            }
            (Some(breach), _) => Err(self.breach(breach, &finished.usage)),
            (None, "memory") => Err(self.out_of_memory()),
            (None, "missing") => {
                Err(self.program.unless_a_gap(NoAnswer::new(Verdict::CompileError, shorten(rest, MAX_KEPT))))
            }
            (None, "invalid") => Err(NoAnswer::new(Verdict::WrongAnswer, shorten(rest, MAX_KEPT))),
            (None, "nothing") => Err(NoAnswer {
                cause: Some(Cause::NoReturn),
                ..NoAnswer::new(Verdict::WrongAnswer, shorten(rest, MAX_KEPT))
            }),
            (None, "ok") if ended_well => returned(exchange, rest),
            (None, _) if ended_well && protocol == Protocol::Standard => self.printed(input, &finished.stdout)?,
            (None, _) if ended_well && protocol == Protocol::Json => {
                self.sent(input, &finished.stdout.to_text()?, &mut stdout)
            }
            (None, _) => Err(self.program.unless_a_gap(self.crash(&finished, word == "crash", &mut stderr)?)),
        };
        let printed = shorten(&[stdout, stderr].concat(), MAX_KEPT).into_owned();
        let note = reply
            .lines()
            .find_map(|line| line.strip_prefix("note "))
            .map(|note| self.program.own_words(&shorten(note, MAX_KEPT)));
        let is_spoiled = reply.lines().any(|line| line == SharedServer::SPOILED);
        let is_unloadable = finished.breach.is_none()
            && matches!(word, "missing" | "crash")
            && reply.lines().any(|line| line == "unloadable");
        let last_words = (!ended_well).then_some(finished.stderr);
        let during = reply.lines().rev().find_map(|line| line.strip_prefix("during ")).and_then(|it| it.parse().ok());
        let call = self.measured_call(&reply);
        Ok(Run {
            usage: finished.usage,
            call,
            printed,
            output: (protocol == Protocol::Standard).then_some(finished.stdout),
            was_busy: matches!(finished.breach, Some(Breach::Cpu | Breach::Output { .. })),
            note,
            during,
            is_spoiled,
            is_unloadable,
            last_words,
            ..Run::of(answer)
        })
    }

    /// Why a tool that did not exit by itself ended.
    pub fn mishap(&self, finished: &Finished) -> io::Result<String> {
        Ok(match finished.breach {
            Some(breach) => self.breach(breach, &finished.usage).message,
            None => {
                let mut printed = finished.stderr.clone();
                let message = self.crash(finished, false, &mut printed)?.message;
                format!("{message}\n{}", shorten(&printed, MAX_KEPT)).trim().to_owned()
            }
        })
    }

    fn breach(&self, breach: Breach, usage: &Usage) -> NoAnswer {
        let verdict = match breach {
            Breach::Memory => Verdict::MemoryLimit,
            Breach::Cpu | Breach::Wall { .. } => Verdict::TimeLimit,
            Breach::Output { .. } | Breach::Scratch(_) => Verdict::OutputLimit,
            Breach::Processes(_) | Breach::Threads(_) => Verdict::RuntimeError,
        };
        NoAnswer::new(verdict, breach.describe(usage, &self.limits))
    }

    fn out_of_memory(&self) -> NoAnswer {
        NoAnswer::new(
            Verdict::MemoryLimit,
            format!("ran out of memory; the limit is {}", byte_size(self.limits.memory)),
        )
    }

    /// Takes the trace out of `stderr`, leaving what the candidate printed.
    fn crash(&self, finished: &Finished, reported: bool, stderr: &mut String) -> io::Result<NoAnswer> {
        let program = &self.program;
        let how = match finished.ending {
            _ if reported => String::new(),
            Ending::NotStarted(errno) => {
                let why =
                    format!("cannot run `{}`: {}", self.launch.argv[0].display(), io::Error::from_raw_os_error(errno));
                // A plugin names its own program; a language's is the judge's business.
                return if program.code.is_none() && errno != libc::EAGAIN {
                    Ok(NoAnswer::new(Verdict::RuntimeError, why))
                } else {
                    Err(io::Error::other(why))
                };
            }
            Ending::Signalled(libc::SIGXFSZ) => {
                return Ok(self.breach(Breach::Scratch(self.limits.scratch + 1), &finished.usage));
            }
            Ending::Signalled(signal) => format!("ended by {}", signal_in_words(signal)),
            Ending::Exited(code) if program.protocol == Protocol::Driver => {
                format!("exited with code {code}, and no answer was returned")
            }
            Ending::Exited(code) => format!("exited with code {code}"),
            Ending::Replied => "no answer was returned".to_owned(),
        };
        let Some(language) = program.language() else { return Ok(NoAnswer::new(Verdict::RuntimeError, how)) };
        let exited_cleanly = finished.ending == Ending::Exited(0) && !reported;
        if !exited_cleanly && language.declaration.out_of_memory.iter().any(|sign| stderr.contains(sign)) {
            stderr.clear();
            return Ok(self.out_of_memory());
        }
        Ok(program.crashed(&format!("{how}\n{}", program.take_trace(stderr)?)))
    }

    /// The answer of a program.
    fn printed(&self, input: &Input, stdout: &Blob) -> io::Result<Result<Answer, NoAnswer>> {
        let Some(signature) = &self.program.signature else { return Ok(Ok(Answer::Text(stdout.clone()))) };
        if stdout.size() == 0 {
            let why =
                format!("it ran as a program and printed nothing; print the answer, or define `{}`", signature.name());
            return Ok(Err(NoAnswer::new(Verdict::WrongAnswer, why)));
        }
        Ok(signature.read_answer(input.arguments(), &stdout.to_text()?, Reading::Returned).map(Answer::of).map_err(
            |why| {
                NoAnswer::wrong(
                    format!("the output is not one answer in LeetCode notation: {why}"),
                    Answer::Text(stdout.clone()),
                )
            },
        ))
    }

    /// The answer of a plugin: its last line. Earlier ones are left in `debug`.
    fn sent(&self, input: &Input, stdout: &str, debug: &mut String) -> Result<Answer, NoAnswer> {
        let (earlier, line) = stdout.trim_end().rsplit_once('\n').unwrap_or(("", stdout.trim_end()));
        let sent: Option<serde_json::Value> = serde_json::from_str(line).ok();
        let Some(output) = sent.as_ref().and_then(|object| object.get("output")) else {
            return Err(NoAnswer::new(
                Verdict::RuntimeError,
                "no answer was returned: the last line must be like {\"output\": false}",
            ));
        };
        *debug = shorten(earlier, MAX_KEPT).into_owned();
        conform(
            self.program.signature.as_ref(),
            input,
            Value::from_json(output).ok_or_else(|| NoAnswer::new(Verdict::WrongAnswer, "`output` cannot be read"))?,
        )
    }
}

/// The answer of a function.
fn returned(exchange: Option<&Exchange>, notation: &str) -> Result<Answer, NoAnswer> {
    let reply = notation.parse().map_err(|why| format!("the result cannot be read: {why}"));
    let answer = match exchange {
        Some(exchange) => reply.and_then(|reply| exchange.answer(reply)),
        None => reply,
    };
    answer.map(Answer::of).map_err(|why| NoAnswer {
        shared: exchange.and_then(|exchange| exchange.shared_nodes(notation)).map(Box::new),
        ..NoAnswer::new(Verdict::WrongAnswer, why)
    })
}

impl Program<'_> {
    /// `text` with the file's own name in place of the one that it was built under.
    pub(super) fn own_words(&self, text: &str) -> String {
        let Some(code) = &self.code else { return text.to_owned() };
        text.replace(&format!("{}/", self.folder.display()), "")
            .replace(&code.language.declaration.source, &code.file_name)
    }

    /// `failure`, unless its cause is something that LeetCode has and this machine lacks.
    fn unless_a_gap(&self, failure: NoAnswer) -> NoAnswer {
        let Some(code) = &self.code else { return failure };
        match code.language.adapter().gap(code.source(), &failure.message, &self.toolchain.version) {
            Some(gap) => NoAnswer::new(Verdict::Skipped, gap),
            None => failure,
        }
    }

    /// Why it gets no score unless it is accepted, if that is so.
    pub fn other_dialect(&self) -> Option<String> {
        let code = self.code.as_ref()?;
        code.language.adapter().other_dialect(code.source())
    }

    /// Whether its text names a way to send a signal, so that a death by one may be its own doing.
    pub(super) fn may_signal_itself(&self) -> bool {
        let Some(code) = &self.code else { return true };
        let text = code.text.to_lowercase();
        ["kill", "sigterm", "raise(", "raise_signal", "syscall"].iter().any(|word| text.contains(word))
    }
}
