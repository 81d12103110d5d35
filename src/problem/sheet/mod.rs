//! Answer sheets: a submission that states its answers, in TOML, JSON, CSV or plain text.

mod blank;
mod cell;
mod csv;
mod keyed;
mod lines;

use std::collections::HashMap;

pub use blank::blank;

use super::{Case, Prepared};
use crate::compare::TextRule;
use crate::text::{decode, decode_lossy, line_at, nearest, shorten};
use crate::value::{Answer, Reading, Signature, Type, Value};

/// What stands in a blank sheet where an answer goes.
const OPEN: &str = "?";

/// The formats of a sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SheetFormat {
    Toml,
    Json,
    Csv,
    Txt,
}

impl SheetFormat {
    /// The format that an extension names.
    pub fn from_extension(extension: &str) -> Option<SheetFormat> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "toml" => SheetFormat::Toml,
            "json" => SheetFormat::Json,
            "csv" | "tsv" => SheetFormat::Csv,
            "txt" => SheetFormat::Txt,
            _ => return None,
        })
    }
}

/// What a sheet says.
#[derive(Debug, Default)]
pub struct Sheet {
    /// By case id: the answer, or why what was written is none. An unanswered case has no entry.
    pub answers: HashMap<String, Result<Answer, String>>,
    /// What was passed over, such as an unknown id.
    pub notes: Vec<String>,
}

/// Every case on file by its id; `None` for one that is not being graded.
type Cases<'a> = HashMap<&'a str, Option<&'a Case>>;

/// One answer as the file has it.
struct SheetRow {
    id: String,
    line: usize,
    written: Result<Written, String>,
}

enum Written {
    /// A TOML or JSON value, where a string is just that string.
    Value(Value),
    /// A cell or a line, in LeetCode notation.
    Notation(String),
}

/// Reads a sheet in the format that its extension names. The error says why none of it can be used.
pub fn read(file_name: &str, bytes: &[u8], problem: &Prepared) -> Result<Sheet, String> {
    let format = file_name.rsplit_once('.').and_then(|(_, extension)| SheetFormat::from_extension(extension));
    let format = format.ok_or_else(|| format!("{file_name}: an answer sheet ends in .toml, .json, .csv or .txt"))?;
    let mut cases: Cases = problem.listed.iter().map(|(id, _)| (id.as_str(), None)).collect();
    cases.extend(problem.cases.iter().map(|case| (case.id.as_str(), Some(case))));
    let in_file = |why| format!("{file_name}: {why}");
    let (text, is_damaged) = match decode(bytes) {
        Ok(text) => (unfence(text), false),
        // Spreadsheets save in legacy encodings, which matters only in the cells that are read.
        Err(_) if format == SheetFormat::Csv && !bytes.contains(&0) => (unfence(decode_lossy(bytes)), true),
        Err(why) => return Err(in_file(why.to_string())),
    };
    let entries = match format {
        SheetFormat::Toml => keyed::read_toml(file_name, text, problem).map_err(|found| found.to_string())?,
        SheetFormat::Json => keyed::read_json(text, problem).map_err(in_file)?,
        SheetFormat::Csv => csv::read(&text, is_damaged, &cases, problem).map_err(in_file)?,
        SheetFormat::Txt => lines::read(&text, problem).map_err(in_file)?,
    };
    Ok(fill(entries, &cases, problem))
}

/// Empties the lines of a Markdown fence that the whole sheet was pasted in.
fn unfence(text: String) -> String {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    let Some((_, body)) = inside else { return text };
    "\n".repeat(line_at(&text, text.len() - text.trim_start().len())) + body
}

fn fill(entries: Vec<SheetRow>, cases: &Cases, problem: &Prepared) -> Sheet {
    const NOTES: usize = 20;
    let (mut sheet, mut unknown) = (Sheet::default(), 0);
    for SheetRow { id, line, written } in entries {
        let Some(case) = cases.get(id.as_str()) else {
            unknown += 1;
            if unknown <= NOTES {
                sheet.notes.push(unknown_id(&id, line, problem));
            }
            continue;
        };
        let Some(case) = case else { continue };
        let Some(answer) = written.and_then(|written| answer(written, case, problem)).transpose() else { continue };
        let mut answer = answer.map_err(|why| format!("line {line}: {why}"));
        if let Some(earlier) = sheet.answers.get(&id) {
            let spelt = |answer: &Result<Answer, String>| answer.as_ref().ok().map(|answer| answer.preview(usize::MAX));
            if spelt(earlier) != spelt(&answer) {
                answer = Err(format!("line {line}: this case has another answer further up; keep one"));
            }
        }
        sheet.answers.insert(id, answer);
    }
    if unknown > NOTES {
        sheet.notes.push(format!("{} more ids are unknown", unknown - NOTES));
    }
    sheet
}

/// Notes reach candidates, and a hidden case's name can give its input away, so only a visible
/// case is suggested.
fn unknown_id(id: &str, line: usize, problem: &Prepared) -> String {
    let id = shorten(id, 60);
    let visible = problem.cases.iter().filter(|case| problem.groups[case.group].visible).map(|case| case.id.as_str());
    let hint = nearest(&id, visible).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    format!("line {line}: unknown id `{id}`{hint}")
}

/// The answer that `written` gives to `case`, or `None` if it leaves the case open.
fn answer(written: Written, case: &Case, problem: &Prepared) -> Result<Option<Answer>, String> {
    let answer_type = match &problem.signature {
        Some(Signature::Function(function)) => Some(function.answer_type()),
        Some(Signature::Class(_)) => None,
        None => Some(&Type::String),
    };
    let function = problem.signature.as_ref().and_then(Signature::function);
    // Where the answer really is a question mark, writing one is right.
    let expects_mark = || case.expected.preview(8).trim().trim_matches('"') == OPEN;
    let open = match &written {
        Written::Notation(text) | Written::Value(Value::Str(text)) if text.trim() == OPEN => !expects_mark(),
        Written::Notation(text) => text.is_empty(),
        Written::Value(Value::Str(text)) => text.trim().is_empty() && !answer_type.is_some_and(Type::is_text),
        Written::Value(Value::Map(_)) if answer_type.is_some_and(Type::is_braced) => false,
        Written::Value(value) if value.means_null(Reading::Typed) => {
            let may_be_null = |ty: &Type| ty.node().is_some() || matches!(ty, Type::Optional(_));
            !function.is_some_and(|it| it.answers_with_a_node() || may_be_null(it.answer_type()))
        }
        Written::Value(_) => false,
    };
    if open {
        return Ok(None);
    }
    let arguments = case.input.arguments();
    Ok(Some(match (&problem.signature, written) {
        (Some(signature), Written::Value(value)) => {
            Answer::of(signature.conform_answer(arguments, value, Reading::Typed)?)
        }
        (Some(signature), Written::Notation(text)) => {
            Answer::of(signature.read_answer(arguments, &text, Reading::Typed)?)
        }
        (None, Written::Value(Value::Str(text)) | Written::Notation(text)) => output(text, case, problem),
        (None, Written::Value(Value::Array(_) | Value::Map(_))) => {
            return Err("a standard-input problem takes text in quotes".to_owned());
        }
        (None, Written::Value(value)) => output(value.to_string(), case, problem),
    }))
}

/// A cell has no final line break, so it gets the one that a program would print.
fn output(mut text: String, case: &Case, problem: &Prepared) -> Answer {
    let exactly_none = problem.rules.text == TextRule::Exact && !case.expected.preview(text.len() + 1).ends_with('\n');
    if !text.is_empty() && !text.ends_with('\n') && !exactly_none {
        text.push('\n');
    }
    Answer::Text(text.into())
}
