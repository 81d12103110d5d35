//! Blank sheets. Each shows every case's input beside the place for its answer.

use csv::{QuoteStyle, WriterBuilder};
use serde_json::json;

use super::{OPEN, SheetFormat, lines};
use crate::problem::{Definition, Problem};
use crate::text::printable;
use crate::value::Input;

/// The most characters of an input that are shown. A spreadsheet's cell holds 32,767.
const INPUT_SHOWN: usize = 30_000;

/// A sheet with every case left open.
pub fn blank(problem: &Problem, format: SheetFormat) -> String {
    let cases = problem.cases.iter().map(|case| (case.id.as_str(), shown_input(&case.input, problem)));
    let heading =
        |extension| comment(&format!("Answers to {}. Save this as {}.answers.{extension}", problem.title, problem.id));
    match format {
        SheetFormat::Toml => {
            let entries = cases.map(|(id, input)| format!("\n{}{} = \"{OPEN}\"\n", comment(&input), json!(id)));
            format!("{}# Replace each \"{OPEN}\" with your answer.\n{}", heading("toml"), entries.collect::<String>())
        }
        SheetFormat::Json => {
            let entry =
                |(id, input)| format!("  {}: {{\"input\": {}, \"answer\": \"{OPEN}\"}}", json!(id), json!(input));
            format!("{{\n{}\n}}\n", cases.map(entry).collect::<Vec<_>>().join(",\n"))
        }
        SheetFormat::Csv => {
            let rows = cases.map(|(id, input)| row([id, "", &input]));
            format!("id,answer,input\n{}", rows.collect::<String>())
        }
        SheetFormat::Txt => {
            let entries = cases.map(|(id, input)| {
                let gap = if input.contains('\n') { '\n' } else { ' ' };
                format!("\n{}{OPEN}\n", comment(&format!("{id}:{gap}{input}")))
            });
            let suite = format!("{}{}", lines::SUITE, lines::suite_hash(&problem.listed()));
            let usage = format!("# Replace each {OPEN} with your answer, on one line, and keep the order.");
            format!("{suite}\n{}{usage}\n{}", heading("txt"), entries.collect::<String>())
        }
    }
}

/// An input as every blank sheet shows it.
pub(super) fn shown_input(input: &Input, problem: &Definition) -> String {
    printable(input.preview(problem.signature.as_ref(), INPUT_SHOWN).trim_end()).into_owned()
}

fn comment(text: &str) -> String {
    printable(text).lines().map(|line| format!("# {line}\n")).collect()
}

/// A CSV row in which no spreadsheet finds a formula, also if it splits rows at semicolons or tabs.
fn row(cells: [&str; 3]) -> String {
    let guard = |cell: &str| if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let quotes = if cells.concat().contains([';', '\t']) { QuoteStyle::Always } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    writer.write_record(cells.map(|cell| format!("{}{cell}", guard(cell)))).expect("memory can be written");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
}
