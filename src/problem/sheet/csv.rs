//! CSV sheets, as any spreadsheet saves them.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::blank::shown_input;
use super::cell::{self, Locale};
use super::{Cases, SheetRow, Written};
use crate::problem::Definition;

/// Which cells hold what, and how many a row may have.
#[derive(Clone, Copy)]
struct Columns {
    id: usize,
    answer: usize,
    input: Option<usize>,
    width: usize,
}

impl Columns {
    /// The columns that `row` names, if it is a header.
    fn named_by(row: &StringRecord) -> Option<Columns> {
        let find =
            |names: &[&str]| row.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)));
        let id = find(&["id", "case", "case id", "case_id"])?;
        Some(Columns { id, answer: find(&["answer", "answers", "output"])?, input: find(&["input"]), width: row.len() })
    }
}

/// A cell without the apostrophe that keeps a spreadsheet from calculating with it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    // Text that is valid UTF-8 and in memory, in rows of any length, leaves nothing to fail.
    reader.into_records().flatten().filter(|row| row.iter().any(|cell| !cell.is_empty()))
}

/// `is_damaged` says that some bytes were not UTF-8, and have been replaced.
pub(super) fn read(text: &str, is_damaged: bool, cases: &Cases, problem: &Definition) -> Result<Vec<SheetRow>, String> {
    let id_column = |row: &StringRecord| row.iter().position(|cell| cases.contains_key(unguarded(cell)));
    // The delimiter is the one that cuts out case ids.
    let score = |delimiter: &u8| {
        rows(text, *delimiter).take(100).filter(|row| row.len() > 1 && id_column(row).is_some()).count()
    };
    let delimiter = [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',');
    let rows: Vec<_> = rows(text, delimiter).collect();
    let first_case = rows.iter().enumerate().find_map(|(at, row)| Some((at, id_column(row)?)));
    let above = &rows[..first_case.map_or(rows.len(), |(at, _)| at)];
    let header = above.iter().enumerate().find_map(|(at, row)| Some((at + 1, Columns::named_by(row)?)));
    let (start, columns) = match (header, first_case) {
        (Some(header), _) => header,
        (None, Some((at, id))) => {
            // Rows further up are a title, unless they look like an answer to a misspelt id.
            let answers =
                |row: &&StringRecord| row.get(id).is_some_and(|cell| cell.contains('/')) && row.len() > id + 1;
            (
                at - above.iter().rev().take_while(answers).count(),
                Columns { id, answer: id + 1, input: None, width: id + 2 },
            )
        }
        (None, None) => return Err("no row holds the id of a case; write rows such as `sample/first,true`".to_owned()),
    };
    let answers = rows[start..].iter().filter(|row| Columns::named_by(row).is_none());
    let locale = Locale::of(answers.clone().filter_map(|row| row.get(columns.answer)), delimiter);
    let mut entries = Vec::new();
    for row in answers {
        let mut entry = entry(row, columns, text, cases, problem)?;
        if let (Ok(Written::Notation(answer)), Some(Some(case))) = (&entry.written, cases.get(entry.id.as_str())) {
            entry.written = if is_damaged && answer.contains(char::REPLACEMENT_CHARACTER) {
                Err("this answer is not UTF-8 text; save the sheet as \"CSV UTF-8\"".to_owned())
            } else {
                cell::restore(answer, locale, case, problem).map(Written::Notation)
            };
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn entry(
    row: &StringRecord,
    columns: Columns,
    text: &str,
    cases: &Cases,
    problem: &Definition,
) -> Result<SheetRow, String> {
    // The reader counts a row from the end of the last, so blank lines between them are added.
    let line = row.position().map_or(0, |start| {
        start.line() as usize
            + text.as_bytes()[start.byte() as usize..].iter().take_while(|byte| **byte == b'\n').count()
    });
    let swallowed = |line: &str| line.split([',', ';', '\t']).next().is_some_and(|first| cases.contains_key(first));
    if row.iter().any(|cell| cell.lines().skip(1).any(swallowed)) {
        return Err(format!("line {line}: a quote is not closed, so the rows below ran into this one"));
    }
    let id = unguarded(row.get(columns.id).unwrap_or_default());
    // A blank sheet that has lost its header still has its inputs.
    let is_input = |cell: &str| match cases.get(id) {
        Some(Some(case)) => shown_input(&case.input, problem).trim() == unguarded(cell).trim(),
        _ => false,
    };
    let beyond = row.iter().skip(columns.width).any(|cell| !cell.is_empty() && !is_input(cell));
    // In `ID,1,500` under the blank sheet's header, the 500 is not an input.
    let spilt = |cell: &str| problem.signature.is_some() && !cell.is_empty() && !cell.contains('=');
    let written = if beyond
        || columns.input.filter(|at| *at == columns.answer + 1).and_then(|at| row.get(at)).is_some_and(spilt)
    {
        Err("this row has too many cells; put an answer with commas in quotes, or add a header that names the columns"
            .to_owned())
    } else {
        Ok(Written::Notation(row.get(columns.answer).unwrap_or_default().to_owned()))
    };
    Ok(SheetRow { id: id.to_owned(), line, written })
}
