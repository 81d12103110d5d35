//! Which problem a file is for.

use super::{Evidence, Header, Library};
use crate::files::Submission;
use crate::runner::helpers::reads_input;
use crate::runner::{Engine, Recognised, can_grade};
use crate::text::decode;
use crate::text::names::Words;

/// Why a file has no problem, if nothing in it points to any.
pub const UNTOLD: &str =
    "neither its name nor a function in it tells the problem; put the problem's id or alias into the file's name";

/// A file's problem and what told it, or why it cannot be told.
type Told<'l> = Result<(&'l Header, Evidence), String>;

/// The problem that the file's name mentions, else the one whose function it defines. A name and a
/// function that disagree are an error, not a guess, but a function outranks a bare number.
pub fn identify<'l>(engine: &Engine, library: &'l Library, submission: &Submission) -> Result<&'l Header, String> {
    let file = Question { engine, submission, path: submission.name.trim_end_matches('/') };
    match file.or_beneath(library, file.among_own(library)) {
        Ok((header, _)) => Ok(header),
        // A number in a longer name may count people or attempts, but `53.py` has nothing else to say.
        Err(why) if why == UNTOLD => library.numbered_beneath(submission.stem()).ok_or(why),
        Err(why) => Err(why),
    }
}

/// The built-in problem that a file's name points to, if the file went to `chosen` merely because that is the
/// workspace's only problem.
pub fn passed_over<'l>(
    engine: &Engine,
    library: &'l Library,
    submission: &Submission,
    chosen: &Header,
) -> Option<&'l Header> {
    if !matches!(library.headers(), [only] if only.id == chosen.id) {
        return None;
    }
    let file = Question { engine, submission, path: submission.name.trim_end_matches('/') };
    let Ok((_, Evidence::OnlyOne)) = file.among_own(library) else { return None };
    library.spelt_beneath(file.path).first().copied().or_else(|| library.numbered_beneath(submission.stem()))
}

/// The problem other than `chosen` that a file seems to be for. Those beneath are not read just for this.
pub fn rival<'l>(
    engine: &Engine,
    library: &'l Library,
    submission: &Submission,
    chosen: &Header,
) -> Option<&'l Header> {
    let file = Question { engine, submission, path: submission.name.trim_end_matches('/') };
    let mut told = file.among_own(library);
    if !library.owns(&chosen.id) {
        told = file.or_beneath(library, told);
    }
    let (header, evidence) = told.ok()?;
    (header.id != chosen.id && evidence != Evidence::OnlyOne).then_some(header)
}

/// Like [`identify`], for a session, with `path` for the file's name. If `set` lists problems, a small number names
/// no other, and none that lies beneath counts; see [`Library::raising`].
pub fn identify_as<'l>(
    engine: &Engine,
    library: &'l Library,
    submission: &Submission,
    path: &str,
    set: &[String],
) -> Told<'l> {
    let file = Question { engine, submission, path };
    let is_set = |header: &Header| set.contains(&header.id);
    let raised: Vec<_> = library.headers().iter().filter(|it| is_set(it) && library.is_from_beneath(&it.id)).collect();
    let mut headers: Vec<_> = library.headers().iter().collect();
    // A built-in problem that was set by name is meant, even if the workspace has one with its function.
    headers.retain(|own| is_set(own) || raised.iter().all(|it| it.function_name() != own.function_name()));
    match file.or_beneath(library, file.among(&headers, set)) {
        Ok((Header { id, .. }, _)) if !set.is_empty() && !library.owns(id) => {
            Err(format!("it looks like an answer to {id}, which is not being graded"))
        }
        told => told,
    }
}

/// Whether the file defines the problem's function. In a language that is not known, naming it has to do.
pub fn defines(engine: &Engine, submission: &Submission, problem: &Header) -> bool {
    let Some(signature) = problem.signature.as_ref().filter(|_| !submission.is_sheet()) else { return false };
    match Recognised::of(engine, submission, Some(signature)) {
        Ok(code) => code.defines(signature),
        Err(_) if can_grade(engine, submission) => false,
        Err(_) => decode(submission.bytes()).is_ok_and(|text| !Words::of(&text).find(signature.name()).is_empty()),
    }
}

fn disagreement(named: &str, defined: &str) -> String {
    format!("its name says {named}, but it defines the function of {defined}; rename it")
}

/// A file whose problem is wanted.
struct Question<'a> {
    engine: &'a Engine,
    submission: &'a Submission,
    path: &'a str,
}

impl Question<'_> {
    fn defines(&self, header: &Header) -> bool {
        defines(self.engine, self.submission, header)
    }

    /// Whether it reads its own input. Any function in it may then be a mere helper.
    fn is_program(&self) -> bool {
        !self.submission.is_sheet() && reads_input(self.engine, self.submission)
    }

    fn among_own<'l>(&self, library: &'l Library) -> Told<'l> {
        self.among(&library.headers().iter().collect::<Vec<_>>(), &[])
    }

    /// Asks the built-in problems, unless a name or a function has tied the file to one above them.
    /// Their numbers are too common in names to count, except to confirm a function that has a common name.
    fn or_beneath<'l>(&self, library: &'l Library, own: Told<'l>) -> Told<'l> {
        let fallback = match &own {
            Ok((named, Evidence::Name)) => return self.contradiction(library, named).map_or(own, Err),
            Ok((_, Evidence::Stated)) => return own,
            Ok((header, Evidence::Function)) if !header.has_common_function() => return own,
            Ok((_, Evidence::LongNumber)) if self.submission.is_sheet() || self.submission.is_plugin() => return own,
            Ok(_) if self.is_program() => return own,
            Ok((_, evidence)) => Some(*evidence),
            Err(why) if why == UNTOLD => None,
            Err(_) => return own,
        };
        let is_spelt = !library.spelt_beneath(self.path).is_empty();
        let beneath = self.among(&library.beneath().iter().collect::<Vec<_>>(), &[]);
        let is_surer = match &beneath {
            Ok((header, Evidence::Function)) if header.has_common_function() => match fallback {
                Some(Evidence::Function) => is_spelt,
                // Neither `20.py` nor a function `isValid` outranks the only problem, but together they do.
                Some(Evidence::OnlyOne) => is_spelt || !Library::mentions_among(&[header], self.path).0.is_empty(),
                _ => true,
            },
            Ok((_, Evidence::Function)) => true,
            Ok((_, Evidence::Name)) => fallback.is_none() || self.submission.is_sheet(),
            Ok(_) => false,
            Err(_) => fallback.is_none() && is_spelt,
        };
        if is_surer { beneath } else { own }
    }

    /// Why the file is not for the problem that only its name points to: it is the function of a built-in one.
    fn contradiction(&self, library: &Library, named: &Header) -> Option<String> {
        let is_code = !self.submission.is_sheet() && !self.submission.is_plugin();
        if !is_code || named.signature.is_none() || self.defines(named) || self.is_program() {
            return None;
        }
        let defined = library.beneath().iter().find(|header| !header.has_common_function() && self.defines(header))?;
        Some(disagreement(&named.id, &defined.id))
    }

    fn among<'l>(&self, headers: &[&'l Header], set: &[String]) -> Told<'l> {
        let (mut named, evidence) = Library::mentions_among(headers, self.path);
        named.retain(|header| evidence != Evidence::Number || set.is_empty() || set.contains(&header.id));
        let is_spelt = evidence == Evidence::Name;
        let ids = |headers: &[&Header]| headers.iter().map(|it| it.id.as_str()).collect::<Vec<_>>().join(" and ");
        let named_and_defined: Vec<_> = named.iter().copied().filter(|header| self.defines(header)).collect();
        if let [only] = named_and_defined[..]
            && (is_spelt || !only.has_common_function())
        {
            return Ok((only, Evidence::Function));
        }
        if let [only @ Header { signature: None, .. }] = named[..]
            && evidence != Evidence::Number
        {
            return Ok((only, evidence));
        }
        let mut defined: Vec<_> = headers.iter().copied().filter(|header| self.defines(header)).collect();
        if is_spelt || defined.iter().any(|header| !header.has_common_function()) || self.is_program() {
            defined.retain(|header| !header.has_common_function());
        } else if let [only] = named_and_defined[..] {
            return Ok((only, Evidence::Function));
        }
        match (&named[..], &defined[..], headers) {
            ([only], [], _) => Ok((only, evidence)),
            (_, [only], _) if !is_spelt => Ok((only, Evidence::Function)),
            ([], [], [only]) => Ok((only, Evidence::OnlyOne)),
            ([], [], _) => Err(UNTOLD.to_owned()),
            ([], _, _) => {
                Err(format!("it defines the functions of {}; put one's id into the file's name", ids(&defined)))
            }
            ([_], _, _) => Err(disagreement(&ids(&named), &ids(&defined))),
            _ => Err(format!("its name mentions {}; keep one", ids(&named))),
        }
    }
}
