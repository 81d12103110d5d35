//! Candidates' names, code and output stay text in every format.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use crate::*;

const MARKUP: &str =
    "=1+1 </script></pre><img src=x onerror=\"document.title='ran'\"> <!-- ]]> &amp; | `a` *b* [c](d) \\| _e_";
const CONTROLS: &str = "\n# x\r\x1b[2J\0\u{9b}\u{202e}\u{ffff}";

/// Puts hostile text wherever a candidate's, an author's or an interviewer's text can be.
pub fn poisoned(mut results: Value) -> Value {
    fn poison(key: &str, value: &mut Value) {
        const FIELDS: &str = "candidate file language title name notes reason source message printed diff actual \
                              expected input explanation summary hint caption label answer sandbox group id problem";
        match value {
            Value::String(text) if FIELDS.split(' ').any(|field| field == key) => {
                *text = format!("{MARKUP}{CONTROLS}{text}")
            }
            Value::Array(items) => {
                for item in items {
                    poison(key, item);
                }
            }
            Value::Object(fields) => {
                for (key, value) in fields {
                    poison(key, value);
                }
            }
            _ => {}
        }
    }
    poison("", &mut results);
    results
}

#[test]
fn no_format_can_steer_a_terminal() {
    let (whole, single) = (poisoned(session()), poisoned(graded(&[TUTORIAL, WRONG_LINES, NOT_COMPILED])));
    let formats = ["text", "csv", "markdown", "junit", "html"].map(|format| printed(&whole, format));
    for report in formats.iter().chain(&[printed(&single, "text"), printed(&single, "gradescope")]) {
        assert!(report.contains("1+1") && !report.contains(['\x1b', '\0', '\r', '\u{9b}', '\u{202e}']), "{report}");
    }
}

#[test]
fn no_cell_of_the_gradebook_is_a_formula() {
    let rows = cells(&printed(&poisoned(session()), "csv"));
    assert_eq!(rows.len(), 5);
    assert!(rows[1][0].starts_with(&format!("'{MARKUP}")));
    assert!(!rows.iter().flatten().any(|cell| cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn markdown_keeps_its_tables_and_gains_no_markup() {
    let structure = |results: &Value| {
        let markdown = printed(results, "markdown");
        let (mut shape, mut text) = (Vec::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Text(part) => text += &part,
                other => shape.push(other.into_static()),
            }
        }
        (shape, text)
    };
    let ((shape, text), (plain_shape, _)) = (structure(&poisoned(session())), structure(&session()));
    assert_eq!(shape, plain_shape);
    assert!(shape.contains(&Event::Start(Tag::TableRow)) && text.contains(MARKUP), "{text}");
}

#[test]
fn junit_stays_well_formed() {
    let xml = printed(&poisoned(session()), "junit");
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert!(document.descendants().any(|node| node.has_tag_name("failure") && node.text().unwrap().contains(MARKUP)));
}

#[test]
fn gradescope_is_told_that_everything_is_text() {
    let report: Value = serde_json::from_str(&printed(&poisoned(graded(&[TUTORIAL])), "gradescope")).unwrap();
    assert_eq!(["output_format", "test_output_format", "test_name_format"].map(|field| &report[field]), ["text"; 3]);
}

#[test]
fn pages_gain_no_element_and_stay_inside_their_folder() {
    let desk = written(&poisoned(session()));
    let feedback: Vec<_> =
        std::fs::read_dir(desk.path("out/feedback")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(feedback.len(), 4);
    for path in feedback.into_iter().chain([desk.path("out/index.html")]) {
        let page = std::fs::read_to_string(&path).unwrap();
        assert!(page.contains("onerror") && !page.contains("<img") && !page.contains("<!--"), "{path:?}");
        assert_eq!(page.matches("<script").count(), page.matches("</script").count());
    }
}
