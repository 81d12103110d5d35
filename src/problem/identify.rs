//! Which problem a file is for.

use super::{Header, Library};
use crate::files::Submission;
use crate::runner::{Engine, Recognised};

const UNTOLD: &str =
    "neither its name nor a function in it tells the problem; put the problem's id or alias into the file's name";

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
/// The built-in problems beneath are asked only if nothing ties the file to one of the library's own.
pub fn identify<'l>(engine: &Engine, library: &'l Library, submission: &Submission) -> Result<&'l Header, String> {
    let path = submission.name.trim_end_matches('/');
    let own = identify_among(engine, &library.headers().iter().collect::<Vec<_>>(), submission, path, &[]);
    let needs_both = match &own {
        Ok((_, Evidence::OnlyOne)) => true,
        // A whole program may well have a helper called `merge` or `search`.
        Ok((header, Evidence::Number)) => header.signature.is_none(),
        Ok((header, _)) => return Ok(header),
        Err(why) if why == UNTOLD => false,
        Err(why) => return Err(why.clone()),
    };
    let named = library.spelt_beneath(path);
    let mut suspects = named.clone();
    if named.is_empty() && !needs_both {
        suspects = library.beneath().iter().collect();
    }
    suspects.retain(|header| defines(engine, submission, header));
    match (&suspects[..], &named[..]) {
        ([only], _) => Ok(only),
        ([], [only]) if !needs_both => Ok(only),
        _ => Ok(own?.0),
    }
}

/// Like [`identify`], for a session, with `path` for the file's name. If `set` lists problems, a small number names
/// no other. A problem beneath the library's own counts only if `set` lists it, or one file could add it for everyone.
pub fn identify_as<'l>(
    engine: &Engine,
    library: &'l Library,
    submission: &Submission,
    path: &str,
    set: &[String],
) -> Result<(&'l Header, Evidence), String> {
    let mut headers: Vec<_> = library.headers().iter().collect();
    for id in set.iter().filter(|id| !library.owns(id)) {
        let Ok(built_in) = library.find(id) else { continue };
        headers.retain(|own| set.contains(&own.id) || own.function_name() != built_in.function_name());
        headers.push(built_in);
    }
    let told = identify_among(engine, &headers, submission, path, set);
    let is_unsure = match &told {
        Ok((_, evidence)) => *evidence == Evidence::OnlyOne,
        Err(why) => why == UNTOLD,
    };
    if is_unsure
        && let Ok(Header { id, .. }) = identify(engine, library, submission)
        && !library.owns(id)
        && !set.contains(id)
    {
        return Err(format!(
            "it looks like an answer to the built-in {id}; to set that, list it under `problems` in session.toml"
        ));
    }
    told
}

fn defines(engine: &Engine, submission: &Submission, header: &Header) -> bool {
    let signature = header.signature.as_ref().filter(|_| !submission.is_sheet());
    signature.is_some_and(|signature| {
        Recognised::of(engine, submission, Some(signature)).is_ok_and(|code| code.defines(signature))
    })
}

fn identify_among<'l>(
    engine: &Engine,
    headers: &[&'l Header],
    submission: &Submission,
    path: &str,
    set: &[String],
) -> Result<(&'l Header, Evidence), String> {
    let (mut named, evidence) = Library::mentions_among(headers, path);
    named.retain(|header| evidence != Evidence::Number || set.is_empty() || set.contains(&header.id));
    let defines = |header: &&Header| defines(engine, submission, header);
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
    let defined: Vec<_> = headers.iter().copied().filter(defines).collect();
    match (&named[..], &defined[..], headers) {
        ([only], [], _) => Ok((only, evidence)),
        (_, [only], _) if evidence != Evidence::Name => Ok((only, Evidence::Function)),
        ([], [], [only]) => Ok((only, Evidence::OnlyOne)),
        ([], [], _) => Err(UNTOLD.to_owned()),
        ([], _, _) => Err(format!("it defines the functions of {}; put one's id into the file's name", ids(&defined))),
        ([_], _, _) => {
            Err(format!("its name says {}, but it defines the function of {}; rename it", ids(&named), ids(&defined)))
        }
        _ => Err(format!("its name mentions {}; keep one", ids(&named))),
    }
}
