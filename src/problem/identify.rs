//! Which problem a file is for.

use super::{Header, Library};
use crate::files::Submission;
use crate::runner::{Engine, Recognised};

/// The problem that the file's name mentions, else the one whose function it defines. A name and a
/// function that disagree are an error, not a guess.
pub fn identify<'l>(engine: &Engine, library: &'l Library, submission: &Submission) -> Result<&'l Header, String> {
    let named = library.named_in(submission.name.trim_end_matches('/'));
    let defines = |header: &&Header| {
        let signature = header.signature.as_ref().filter(|_| !submission.is_sheet());
        signature.is_some_and(|signature| {
            Recognised::of(engine, submission, Some(signature)).is_ok_and(|code| code.defines(signature))
        })
    };
    let ids = |headers: &[&Header]| headers.iter().map(|header| header.id.as_str()).collect::<Vec<_>>().join(" and ");
    let named_and_defined: Vec<_> = named.iter().copied().filter(defines).collect();
    if let [only] = named_and_defined[..] {
        return Ok(only);
    }
    if let [only @ Header { signature: None, .. }] = named[..] {
        return Ok(only);
    }
    let defined: Vec<_> = library.headers().iter().filter(defines).collect();
    match (&named[..], &defined[..], library.headers()) {
        ([only], [], _) | ([], [only], _) => Ok(only),
        ([], [], [only]) => Ok(only),
        ([], [], _) => Err("neither its name nor a function in it tells the problem; put the problem's id or alias into the file's name".to_owned()),
        ([], _, _) => Err(format!("it defines the functions of {}; put one's id into the file's name", ids(&defined))),
        ([_], _, _) => Err(format!("its name says {}, but it defines the function of {}; rename it", ids(&named), ids(&defined))),
        _ => Err(format!("its name mentions {}; keep one", ids(&named))),
    }
}
