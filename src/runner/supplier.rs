//! Answering the calls that a solution makes to supplied functions.
//!
//! What those functions know is often the answer itself, so they run in a program of the problem's,
//! in a sandbox of its own. The judge passes each call on, after checking and counting it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use rustix::net::{SendFlags, send};

use crate::sandbox::{Ending, Finished};
use crate::text::shorten;
use crate::value::{Blob, Function, Reading, Returns, Supplied, Type, Value};

/// The most bytes in one call.
const LONGEST_CALL: u64 = 1 << 20;
/// What the judge puts after the last call of a process that goes on to serve another case.
const CASE_OVER: &str = "\n";

/// What came of one case's calls.
#[derive(Default)]
pub(super) struct Conversation {
    pub calls: u64,
    /// Why a call went unanswered, which is the solution's fault.
    pub refusal: Option<String>,
    /// The case's answer, if the program is the one to give it.
    pub answer: Option<Value>,
}

/// What came of running a solution beside the problem's program.
pub(super) struct Served {
    pub solution: io::Result<Finished>,
    pub program: Finished,
    /// The error completes "the program ...".
    pub conversation: Result<Conversation, String>,
}

/// Passes calls on between a solution and the problem's program, each of which is started with a socket. `case` is all
/// of the case's arguments, one a line. The solution's socket stays open if its process does, and no call was refused.
pub(super) fn serve(
    function: &Function,
    case: &Blob,
    (solutions_end, solution): &(UnixStream, UnixStream),
    run_solution: impl FnOnce(&UnixStream) -> io::Result<Finished>,
    run_program: impl FnOnce(&UnixStream) -> io::Result<Finished> + Send,
) -> io::Result<Served> {
    let (programs_end, program) = UnixStream::pair()?;
    let (finished, relayed, served) = std::thread::scope(|scope| {
        let served = scope.spawn(|| hang_up_after(&programs_end, || run_program(&programs_end)));
        let relayed = scope.spawn(|| {
            let conversation = hang_up_after(&program, || relay(function, case, solution, &program));
            if !conversation.as_ref().is_ok_and(|it| it.refusal.is_none()) {
                hang_up(solution);
            }
            conversation
        });
        let finished = run_solution(solutions_end);
        let lives_on = finished.as_ref().is_ok_and(|it| it.ending == Ending::Replied);
        if !lives_on || send(solutions_end, CASE_OVER.as_bytes(), SendFlags::DONTWAIT).is_err() {
            hang_up(solutions_end);
        }
        (finished, relayed.join(), served.join())
    });
    let conversation = relayed.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let program = served.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(Served { solution: finished, program, conversation })
}

/// Whoever waits at the other end of `socket` must not wait for ever.
fn hang_up_after<T>(socket: &UnixStream, work: impl FnOnce() -> T) -> T {
    let done = work();
    hang_up(socket);
    done
}

fn hang_up(socket: &UnixStream) {
    // It fails only if the other end has hung up already.
    let _ = socket.shutdown(Shutdown::Both);
}

/// The error completes "the program ...".
fn relay(
    function: &Function,
    case: &Blob,
    mut solution: &UnixStream,
    mut program: &UnixStream,
) -> Result<Conversation, String> {
    let mut conversation = Conversation::default();
    let Some(supplied) = &function.supplied else { return Ok(conversation) };
    case.open().and_then(|mut case| io::copy(&mut case, &mut program)).map_err(|_| "did not read the case")?;
    let (mut calls, mut replies) = (BufReader::new(solution), BufReader::new(program));
    let mut ask = |call: &Value, returns: Option<&Type>| {
        let mut reply = String::new();
        let replied = program.write_all(format!("{call}\n").as_bytes()).and_then(|()| replies.read_line(&mut reply));
        match (replied, reply.trim().strip_prefix("refuse"), returns) {
            (Ok(0) | Err(_), ..) => {
                Err(format!("gave no reply to {}; it must print and flush a line", shorten(&call.to_string(), 60)))
            }
            (_, Some(why), _) => Ok(Err(shorten(why.trim(), 1000).into_owned())),
            (_, None, None) if ["", "null"].contains(&reply.trim()) => Ok(Ok(Value::Null)),
            // Some starters declare no result for a function that has one, and the solution would never see it.
            (_, None, None) => Err(format!(
                "replied {} to {}, which is declared `void`; reply `null`, or give the function a result under [supplied]",
                shorten(reply.trim(), 60),
                shorten(&call.to_string(), 60)
            )),
            (_, None, Some(ty)) => reply
                .parse()
                .and_then(|value| ty.conform(value, Reading::Returned))
                .map(Ok)
                .map_err(|why| format!("gave a wrong reply: {why}")),
        }
    };
    loop {
        let mut line = String::new();
        if !calls.by_ref().take(LONGEST_CALL).read_line(&mut line).is_ok_and(|length| length > 0) || line == CASE_OVER {
            break;
        }
        conversation.calls += 1;
        let reply = match (read_call(supplied, &line), supplied.max_calls) {
            (_, Some(most)) if conversation.calls > most => {
                Err(format!("it called the supplied functions more than {most} times"))
            }
            (Ok((call, returns)), _) => ask(&call, returns)?,
            (Err(why), _) => Err(why),
        };
        match reply {
            Ok(result) if solution.write_all(format!("{result}\n").as_bytes()).is_ok() => {}
            Ok(_) => break,
            Err(why) => return Ok(Conversation { refusal: Some(why), ..conversation }),
        }
    }
    if let Returns::Supplied(ty) = &function.returns {
        match ask(&vec!["end"].into(), Some(ty))? {
            Ok(answer) => conversation.answer = Some(answer),
            Err(why) => conversation.refusal = Some(why),
        }
    }
    Ok(conversation)
}

/// A call whose arguments have the declared types, and the type of its result.
fn read_call<'s>(supplied: &'s Supplied, line: &str) -> Result<(Value, Option<&'s Type>), String> {
    let call: Value = line.parse().map_err(|why| format!("a call to a supplied function cannot be read: {why}"))?;
    let (name, given) = call.as_array().and_then(<[Value]>::split_first).unwrap_or((&Value::Null, &[]));
    let function =
        supplied.functions.iter().find(|it| name.as_str() == Some(&it.name) && it.params.len() == given.len());
    let function = function.ok_or_else(|| format!("{} is no call to a supplied function", shorten(line.trim(), 60)))?;
    let mut checked = vec![name.clone()];
    for (param, value) in function.params.iter().zip(given) {
        let wrong = |why| format!("it called `{}` with a wrong `{}`: {why}", function.name, param.name);
        checked.push(param.ty.conform(value.clone(), Reading::Returned).map_err(wrong)?);
    }
    Ok((Value::Array(checked), function.returns.as_ref()))
}
