//! Running one case: what the program is given, both halves of a round trip, confirming a failure,
//! and the checks for undefined behaviour.

use std::io;
use std::time::Duration;

use serde_json::json;

use super::program::Protocol;
use super::{CaseLimits, DIGITS_NOTE, NoAnswer, Run, Worker, conform};

use crate::outcome::Verdict;
use crate::sandbox::{Feed, Usage};
use crate::value::{Answer, Blob, Exchange, Function, Input, Leg, Reading, Signature, Value};

/// A heap grows for the driver's sake in steps of this many MiB, since each step costs a restart.
const HEAP_STEP_MIB: u64 = 16;
/// How many times as much time and memory a run with checks for undefined behaviour may use.
const CHECKED_FACTOR: u32 = 5;

/// Whether other cases can have had a part in a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It came from a process that had served no other case.
    Alone,
    /// It came from a process that had served others.
    Shared,
    /// It came from a fresh process, after a shared one had given another.
    Corrected,
    /// The file failed to load in a fresh process, before anything of the case could matter.
    Unloadable,
}

impl Worker<'_> {
    /// Runs one case and marks it. A failure in a process that has served other cases may be their
    /// doing, so where `doubt` names one, the case is run again in a fresh process, and that counts.
    ///
    /// An error is the judge's own failure. `expected` never reaches the program: it sets the driver's
    /// overhead, and spares storing a long output that repeats it.
    pub fn run<T>(
        &mut self,
        input: &Input,
        expected: Option<&Answer>,
        mut mark: impl FnMut(Run) -> T,
        doubt: impl Fn(&T) -> Option<Verdict>,
    ) -> io::Result<(T, Standing)> {
        let run = self.run_once(input, expected)?;
        if !run.was_shared {
            let standing = if run.is_unloadable { Standing::Unloadable } else { Standing::Alone };
            return Ok((mark(run), standing));
        }
        let first = mark(run);
        let Some(doubted) = doubt(&first) else { return Ok((first, Standing::Shared)) };
        self.restart();
        let fresh = mark(self.run_once(input, expected)?);
        let standing = if doubt(&fresh) == Some(doubted) { Standing::Alone } else { Standing::Corrected };
        Ok((fresh, standing))
    }

    /// Runs a case again with checks, and says what undefined behaviour they find, and in which call of a
    /// design class. A case that has hit a limit gets only a short look.
    pub fn undefined_behaviour(
        &mut self,
        input: &Input,
        has_hit_a_limit: bool,
    ) -> io::Result<Option<(NoAnswer, Option<usize>)>> {
        let Some(Ok(program)) = &self.program.checked else { return Ok(None) };
        let (time, memory) = (self.stated.time * CHECKED_FACTOR, self.stated.memory * u64::from(CHECKED_FACTOR));
        let generous = CaseLimits { time, memory: memory + (256 << 20), ..self.stated };
        let checked = match &mut self.checked {
            Some(checked) => checked,
            slot => {
                let supplier = self.supplier.as_ref().map(|supplier| &supplier.worker.program);
                slot.insert(Box::new(Worker::new(program.clone(), generous, &[])?.supplied_by(supplier)?))
            }
        };
        checked.limits.interrupt = None;
        checked.limits.cpu = if has_hit_a_limit { self.limits.cpu / 10 } else { program.time_limit(generous) };
        let Run { last_words, during, .. } = checked.run_once(input, None)?;
        match last_words {
            Some(stderr) => Ok(program.undefined_behaviour(&stderr)?.map(|found| (found, during))),
            None => Ok(None),
        }
    }

    fn run_once(&mut self, input: &Input, expected: Option<&Answer>) -> io::Result<Run> {
        let program = self.program.clone();
        let signature = match (&program.signature, program.protocol) {
            (Some(signature), Protocol::Driver) => signature,
            (_, protocol) => {
                let stdin = if protocol == Protocol::Json {
                    as_json(program.signature.as_ref(), input)?
                } else {
                    input.to_stdin()
                };
                let likely_stdout = if let Some(Answer::Text(text)) = expected { text.path() } else { None };
                let finished = self.execute_soundly(Feed { stdin: Some(&stdin), likely_stdout, ..Feed::default() })?;
                return self.read(input, finished, None);
            }
        };
        let trip = signature.function().and_then(|function| function.round_trip.as_ref());
        let mut run = match trip {
            None => self.call_driver(signature, input, None, expected)?,
            Some(trip) if trip.shares_state || !program.mode.guards_a_score() => {
                self.call_driver(signature, input, Some(Leg::Both), expected)?
            }
            Some(trip) => {
                let there = self.call_driver(signature, input, Some(Leg::There), expected)?;
                let Ok(Answer::Value(carried)) = &there.answer else { return Ok(there) };
                let carried = match trip.through.conform(Value::clone(carried), Reading::ReturnedLoosely) {
                    Ok(carried) => Input::of(vec![carried]),
                    // LeetCode hands on a null in place of a string, and people use it for an empty tree.
                    Err(_) if **carried == Value::Null => Input::of(vec![Value::Null]),
                    Err(why) => {
                        let why = format!("the result of `{}` has the wrong type: {why}", signature.name());
                        return Ok(Run { answer: Err(NoAnswer::new(Verdict::WrongAnswer, why)), ..there });
                    }
                };
                there.followed_by(self.for_the_way_back()?.call_driver(
                    signature,
                    &carried,
                    Some(Leg::Back),
                    expected,
                )?)
            }
        };
        if let Ok(answer @ Answer::Value(value)) = &run.answer {
            // What is written as the expected answer has its type, and a large case need not be read to see that.
            run.answer = match expected.filter(|expected| answer.is_written_as(expected)) {
                Some(expected) => Ok(expected.clone()),
                None => conform(Some(signature), input, Value::clone(value)),
            };
        }
        if let Err(NoAnswer { actual: Some(Answer::Value(value)), .. }) = &run.answer
            && let Ok(value) =
                signature.conform_answer(input.arguments(), Value::clone(value), Reading::ReturnedLoosely)
        {
            (run.answer, run.note) = (Ok(Answer::of(value)), Some(DIGITS_NOTE.to_owned()));
        }
        Ok(run)
    }

    /// The answer's type is not checked yet.
    fn call_driver(
        &mut self,
        signature: &Signature,
        input: &Input,
        leg: Option<Leg>,
        expected: Option<&Answer>,
    ) -> io::Result<Run> {
        let exchange =
            Exchange::new(signature, input, leg).ok_or_else(|| io::Error::other("a function takes no text"))?;
        let request = exchange.request().map_err(io::Error::other)?;
        let bytes = request.size() + expected.map_or(request.size(), |answer| answer.to_stdout().size());
        // Top-level code may read the input as a program would, unless part of it is secret.
        let stdin = (!signature.function().is_some_and(Function::takes_functions_only)).then(|| input.to_stdin());
        if let Some(supplier) = &mut self.supplier {
            supplier.case = input.to_stdin();
        }
        // The halves of a round trip that must not share state never share a process.
        let may_share_for = self.may_share_a_fork(bytes).filter(|_| matches!(leg, None | Some(Leg::Both)));
        let mut feed = Feed { stdin: stdin.as_ref(), request: Some(&request), may_share_for, ..Feed::default() };
        let mut run = loop {
            let is_roomy = self.allow_for(bytes)?;
            let was_shared = self.is_shared();
            let finished = self.execute_soundly(feed)?;
            let is_from_shared_fork = finished.is_from_shared_fork;
            let run = self.read(input, finished, Some(&exchange))?;
            if is_roomy && !self.is_frugal(&run) {
                self.needs_exact_heap = true;
                self.restart();
                continue;
            }
            self.was_light = self.is_light(&run);
            if self.was_light || !is_from_shared_fork {
                break Run { was_shared: was_shared || is_from_shared_fork, ..run };
            }
            feed.may_share_for = None;
        };
        if let Some(conversation) = self.supplier.as_mut().map(|supplier| std::mem::take(&mut supplier.last)) {
            run.calls = Some(conversation.calls);
            if let Some(why) = conversation.refusal {
                run.answer = Err(NoAnswer::new(Verdict::WrongAnswer, why));
            } else if let (Ok(answer), Some(supplied)) = (&mut run.answer, conversation.answer) {
                *answer = Answer::of(supplied);
            }
        }
        // Garbage that one case leaves must not bring the next near the limit.
        let bloated = self.is_bloated(&run) && !self.program.mode.runs_all_sizes_alike();
        let is_harmless =
            |failure: &NoAnswer| self.leaves_nothing_behind && failure.is_ordinary() && !run.is_unloadable;
        let has_failed = run.answer.as_ref().is_err_and(|failure| !is_harmless(failure))
            && self.program.mode.restarts_after_a_failure();
        let is_spent = has_failed || run.is_spoiled || bloated;
        if self.is_shared() && (is_spent || self.program.must_be_alone()) {
            self.restart();
        }
        Ok(run)
    }

    /// Sets the driver's overhead for a case whose arguments and answer have this many bytes. Returns whether the heap
    /// may be larger than that case is due.
    fn allow_for(&mut self, bytes: u64) -> io::Result<bool> {
        let (each, factor) = (self.program.overhead, self.program.engine.options.time_factor);
        let cpu = Duration::from_nanos(bytes.saturating_mul(each.nanoseconds)).mul_f64(factor.max(1.0));
        let earlier = self.limits.overhead.memory;
        self.limits.overhead = Usage { cpu, memory: bytes.saturating_mul(each.bytes).min(1 << 40), ..Usage::default() };
        if self.program.mode.runs_all_sizes_alike() {
            self.limits.overhead.memory = self.limits.overhead.memory.max(earlier);
        }
        let due = (self.limits.overhead.memory >> 20) / HEAP_STEP_MIB * HEAP_STEP_MIB;
        let roomy = self.roomy_heap_mib();
        self.launch_with(&[], due.max(roomy.unwrap_or_default()))?;
        Ok(roomy.is_some())
    }
}

impl Run {
    /// Both halves of a round trip as one run. Each was held to the limits by itself.
    fn followed_by(self, back: Run) -> Run {
        let (a, b) = (self.usage, back.usage);
        let usage = Usage { cpu: a.cpu.max(b.cpu), wall: a.wall + b.wall, memory: a.memory.max(b.memory) };
        Run {
            usage,
            call: self.call.zip(back.call).map(|(there, back)| there.followed_by(back)),
            printed: self.printed + &back.printed,
            was_shared: self.was_shared || back.was_shared,
            ..back
        }
    }
}

/// The line that a plugin reads.
fn as_json(signature: Option<&Signature>, input: &Input) -> io::Result<Blob> {
    let Some(signature) = signature else {
        return Ok(format!("{}\n", json!({ "input": input.to_stdin().to_text()? })).into());
    };
    let named = signature.argument_names().into_iter().zip(input.arguments());
    let fields: Vec<_> = named.map(|(name, value)| format!("{}: {}", json!(name), value.to_json())).collect();
    Ok(format!("{{\"input\": {{{}}}}}\n", fields.join(", ")).into())
}
