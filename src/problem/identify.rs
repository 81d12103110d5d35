//! Which problem a file is for.

use super::{Header, Library};
use crate::files::Submission;
use crate::runner::{Engine, Recognised};

/// What told a file's problem, from the surest to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Stated,
    Function,
    Name,
    /// A number such as 1145.
    LongNumber,
    /// A number below 100, which could as well count attempts or people.
    Number,
    /// There is no other problem.
    OnlyOne,
}

impl Evidence {
    pub fn words(self) -> &'static str {
        match self {
            Evidence::Stated => "`files` in session.toml",
            Evidence::Function => "the function that it defines",
            Evidence::Name => "the name in its path",
            Evidence::LongNumber | Evidence::Number => "the number in its path",
            Evidence::OnlyOne => "there being only one",
        }
    }
}

/// The problem that the file's name mentions, else the one whose function it defines. A name and a
/// function that disagree are an error, not a guess, but a function outranks a bare number.
pub fn identify<'l>(engine: &Engine, library: &'l Library, submission: &Submission) -> Result<&'l Header, String> {
    Ok(identify_as(engine, library, submission, submission.name.trim_end_matches('/'), &[])?.0)
}

/// Like [`identify`], with `path` for the file's name. If `set` lists problems, a small number names no other.
pub fn identify_as<'l>(
    engine: &Engine,
    library: &'l Library,
    submission: &Submission,
    path: &str,
    set: &[String],
) -> Result<(&'l Header, Evidence), String> {
    let (mut named, evidence) = library.mentions_in(path);
    named.retain(|header| evidence != Evidence::Number || set.is_empty() || set.contains(&header.id));
    let defines = |header: &&Header| {
        let signature = header.signature.as_ref().filter(|_| !submission.is_sheet());
        signature.is_some_and(|signature| {
            Recognised::of(engine, submission, Some(signature)).is_ok_and(|code| code.defines(signature))
        })
    };
    let ids = |headers: &[&Header]| headers.iter().map(|header| header.id.as_str()).collect::<Vec<_>>().join(" and ");
    let named_and_defined: Vec<_> = named.iter().copied().filter(defines).collect();
    if let [only] = named_and_defined[..] {
        return Ok((only, Evidence::Function));
    }
    if let [only @ Header { signature: None, .. }] = named[..]
        && evidence != Evidence::Number
    {
        return Ok((only, evidence));
    }
    let defined: Vec<_> = library.headers().iter().filter(defines).collect();
    match (&named[..], &defined[..], library.headers()) {
        ([only], [], _) => Ok((only, evidence)),
        (_, [only], _) if evidence != Evidence::Name => Ok((only, Evidence::Function)),
        ([], [], [only]) => Ok((only, Evidence::OnlyOne)),
        ([], [], _) => Err("neither its name nor a function in it tells the problem; put the problem's id or alias into the file's name".to_owned()),
        ([], _, _) => Err(format!("it defines the functions of {}; put one's id into the file's name", ids(&defined))),
        ([_], _, _) => Err(format!("its name says {}, but it defines the function of {}; rename it", ids(&named), ids(&defined))),
        _ => Err(format!("its name mentions {}; keep one", ids(&named))),
    }
}
