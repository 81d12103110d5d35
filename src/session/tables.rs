//! Spreadsheets of people: a gradebook as the roster, and a form's responses as a session.

use std::cmp::Reverse;
use std::io;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::downloads::Stated;
use super::names::{squashed, without_dates};
use crate::files::FoundFile;
use crate::language::Languages;
use crate::text::{decode_lossy, shorten};

/// Headings of the columns that identify a person, without spaces. The earlier makes the better id.
const IDS: &str = "candidate candidateid username sisloginid loginid login netid githubusername studentid \
    studentnumber sid idnumber sisuserid userid id identifier orgdefinedid emailaddress email 学号";
const NAMES: &str = "name fullname student studentname candidatename 姓名";
const NAME_PARTS: &str = "firstname givenname lastname surname familyname";
/// The most lines above a gradebook's headings.
const LINES_ABOVE: usize = 10;
/// What gives a language away, with its ending. The first that fits is taken.
const SIGNS: [(&str, &str); 9] = [
    ("py", r"(?m)^\s*(?:def \w+\(.*|class \w+(?:\(.*\))?:\s*$|from [\w.]+ import )"),
    ("go", r"(?m)^\s*(?:package main\s*$|func \w+\()"),
    ("rs", r"\bfn \w+\s*[(<]"),
    ("cpp", r"\bpublic:|\bstd::|using namespace|#include\s*<(?:\w+|bits/.*)>"),
    ("java", r"\bpublic\s+[\w<>\[\], ]+[({]|\bimport java"),
    ("ts", r"\w\)?\s*:\s*(?:number|string|boolean)\b"),
    ("js", r"\bfunction\b[\s\w]*\(|=>|console\.log"),
    ("c", r"#include|\b(?:int|bool|void|char|long|double)[\s*]+\w+\s*\(.*\)\s*\{"),
    ("py", r"(?m)^\s*print\(|=.*\binput\("),
];

/// One row's person.
pub struct Person {
    /// From the best id to the worst.
    pub ids: Vec<String>,
    pub name: Option<String>,
    pub email: Option<String>,
}

/// A CSV file with a heading for each column.
struct Table {
    headings: Vec<String>,
    rows: Vec<csv::StringRecord>,
}

impl Table {
    fn read(text: &str) -> Table {
        let first_line = text.lines().next().unwrap_or_default();
        let count = |delimiter: &u8| first_line.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut rows = reader.into_records().flatten();
        let headings = rows.next().unwrap_or_default().iter().map(str::to_owned).collect();
        Table { headings, rows: rows.collect() }
    }

    /// The row's cells under these headings, in their order, without the empty ones.
    fn cells(&self, row: &csv::StringRecord, headings: &str) -> Vec<String> {
        let mut cells = Vec::new();
        for wanted in headings.split_whitespace() {
            for (heading, cell) in self.headings.iter().zip(row) {
                let heading = squashed(heading);
                if heading.trim_start_matches("whatis").trim_start_matches("your") == wanted && !cell.trim().is_empty()
                {
                    cells.push(cell.trim().to_owned());
                }
            }
        }
        cells
    }

    fn person(&self, row: &csv::StringRecord) -> Option<Person> {
        let parts = self.cells(row, NAME_PARTS);
        let name = self.cells(row, NAMES).into_iter().next().or((!parts.is_empty()).then(|| parts.join(" ")));
        let ids = self.cells(row, IDS);
        let email = self.cells(row, "emailaddress email").into_iter().next();
        (name.is_some() || !ids.is_empty()).then_some(Person { ids, name, email })
    }
}

/// The people in a gradebook. It is empty if no column holds ids or names.
pub fn gradebook(bytes: &[u8]) -> Vec<Person> {
    let text = decode_lossy(bytes);
    // A title or a `sep=` line may stand above the headings, which are the line that has the most known ones.
    let known_headings = |start: &usize| {
        let line = Table::read(text[*start..].lines().next().unwrap_or_default());
        line.cells(&line.headings.clone().into(), &format!("{IDS} {NAMES} {NAME_PARTS}")).len()
    };
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).take(LINES_ABOVE + 1);
    let table = Table::read(&text[starts.min_by_key(|start| Reverse(known_headings(start))).unwrap_or(0)..]);
    let mut people: Vec<_> = table.rows.iter().filter_map(|row| table.person(row)).collect();
    people.retain(|person| person.ids.iter().chain(&person.name).any(|text| text.contains(char::is_alphanumeric)));
    // Canvas adds these two rows to every export.
    people.retain(|person| !matches!(person.name.as_deref(), Some("Points Possible" | "Student, Test")));
    people
}

/// Writes each cell of code in a form's responses to a file under `scratch`. There are none if it is no such form.
pub fn responses(form: &FoundFile, scratch: &Path, languages: &Languages) -> io::Result<Vec<(FoundFile, Stated)>> {
    let mut table = Table::read(&decode_lossy(&form.read()?));
    if table.headings.iter().any(|heading| squashed(heading) == "completiontime") {
        // Microsoft Forms numbers the responses, not the people, under "ID".
        for heading in table.headings.iter_mut().filter(|heading| squashed(heading) == "id") {
            heading.clear();
        }
    }
    // A column of remarks may quote some code, so half of its cells must be code.
    let has_code = |column: &usize| {
        let cells = table.rows.iter().filter_map(|row| row.get(*column)).filter(|cell| !cell.trim().is_empty());
        let code = cells.clone().filter_map(ending_of).count();
        code > 0 && 2 * code >= cells.count()
    };
    let columns: Vec<usize> = (0..table.headings.len()).filter(has_code).collect();
    let mut found = Vec::new();
    if columns.is_empty() || table.rows.iter().all(|row| table.person(row).is_none()) {
        return Ok(found);
    }
    let folder = tempfile::tempdir_in(scratch)?.keep();
    let time_of = |row| table.cells(row, "timestamp completiontime").concat().replace('/', "-");
    // Only a date that begins with its year can be read in just one way, and only a 24-hour clock sorts.
    let is_sortable = |time: String| without_dates(&time) != time && !time.contains('M');
    let has_times = table.rows.iter().all(|row| is_sortable(time_of(row)));
    for (at, row) in table.rows.iter().enumerate() {
        let (number, person) = (at + 2, table.person(row));
        let account = person.as_ref().and_then(|it| it.ids.first()).filter(|it| *it != "anonymous").cloned();
        let candidate = person.and_then(|it| it.name).or(account.clone()).unwrap_or(format!("row {number}"));
        let named = table.cells(row, "language programminglanguage").concat();
        let named = languages.by_name(&named).and_then(|language| language.declaration.extensions.first());
        for &column in &columns {
            let Some(code) = row.get(column).filter(|code| !code.trim().is_empty()) else { continue };
            let ending = match (ending_of(code), named) {
                (Some("md"), _) => "md",
                (Some(_), Some(named)) => named,
                (ending, _) => ending.unwrap_or("txt"),
            };
            let heading = table.headings[column].lines().next().unwrap_or_default().replace('/', " ");
            let name = format!("{}/row {number}/{} {}.{ending}", form.name, letter(column), shorten(&heading, 40));
            let path = folder.join(format!("{number}-{column}"));
            std::fs::write(&path, code)?;
            let stated = Stated {
                source: format!("row {number} of the form"),
                candidate: candidate.clone(),
                account: account.clone().unwrap_or_default(),
                upload: if has_times { format!("{} {number}", time_of(row)) } else { number.to_string() },
                problem: format!("{heading}/{}", table.cells(row, "problem question task").concat()),
                own: format!("solution.{ending}"),
            };
            found.push((FoundFile { name, path, size: code.len() as u64, target: None }, stated));
        }
    }
    Ok(found)
}

/// A column as a spreadsheet names it.
fn letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letter(column / 26 - 1)) }
}

/// The ending that a file of this text would have, if it is code.
fn ending_of(cell: &str) -> Option<&'static str> {
    static COMPILED: LazyLock<[(&str, Regex); 9]> =
        LazyLock::new(|| SIGNS.map(|(ending, sign)| (ending, Regex::new(sign).expect("the pattern is valid"))));
    let names_its_language = |line: &str| line.strip_prefix("```").is_some_and(|word| !word.trim().is_empty());
    if cell.lines().any(names_its_language) {
        return Some("md");
    }
    COMPILED.iter().find(|(_, sign)| sign.is_match(cell)).map(|(ending, _)| *ending)
}
