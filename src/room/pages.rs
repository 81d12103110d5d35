//! The pages and their scripts. They are the same for everybody, and fetch all that is not.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::guard::POLICY;
use super::reply::content;
use crate::report::html::{CASE_SCRIPT, CHART_STYLE, DOM_SCRIPT, GROWTH_SCRIPT, HIGHLIGHTER, STYLE};
use crate::round::random_secret;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A report is one file with its script inside. It can still send nothing anywhere.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What both pages' scripts begin with, after the highlighter.
const COMMON: [&str; 8] = [
    DOM_SCRIPT,
    CASE_SCRIPT,
    GROWTH_SCRIPT,
    include_str!("assets/connection.js"),
    include_str!("assets/widgets.js"),
    include_str!("assets/editor.js"),
    include_str!("assets/result.js"),
    include_str!("assets/outcomes.js"),
];
const CANDIDATE: [&str; 5] = [
    include_str!("assets/drafts.js"),
    include_str!("assets/keys.js"),
    include_str!("assets/notices.js"),
    include_str!("assets/handing.js"),
    include_str!("assets/candidate.js"),
];
const INTERVIEWER: [&str; 8] = [
    include_str!("assets/board.js"),
    include_str!("assets/setup.js"),
    include_str!("assets/timer.js"),
    include_str!("assets/replay.js"),
    include_str!("assets/fields.js"),
    include_str!("assets/marks.js"),
    include_str!("assets/watch.js"),
    include_str!("assets/interviewer.js"),
];
/// Empty if the build could not bundle it.
const CODEMIRROR: &str = include_str!(concat!(env!("OUT_DIR"), "/codemirror.js"));

pub fn candidate() -> anyhow::Result<Response> {
    page(include_str!("assets/candidate.html"))
}

pub fn interviewer() -> anyhow::Result<Response> {
    page(include_str!("assets/interviewer.html"))
}

/// CodeMirror adds a style sheet of its own, which the policy lets in by a number that is used once.
fn page(html: &str) -> anyhow::Result<Response> {
    let nonce = random_secret()?;
    let policy = [(header::CONTENT_SECURITY_POLICY, format!("{POLICY} 'nonce-{nonce}'"))];
    Ok((policy, content(HTML, html.replace("NONCE", &nonce).into())).into_response())
}

/// The reply to every address that holds no valid secret.
pub fn no_entry() -> Response {
    (StatusCode::NOT_FOUND, content(HTML, include_str!("assets/no-entry.html").into())).into_response()
}

pub fn asset(name: &str) -> Response {
    let (kind, parts) = match name {
        "codemirror.js" => (SCRIPT, vec![CODEMIRROR]),
        "candidate.js" => (SCRIPT, [&[HIGHLIGHTER.as_str()], &COMMON[..], &CANDIDATE].concat()),
        "interviewer.js" => (SCRIPT, [&[HIGHLIGHTER.as_str()], &COMMON[..], &INTERVIEWER].concat()),
        "room.css" => (
            "text/css; charset=utf-8",
            vec![STYLE, CHART_STYLE, include_str!("assets/room.css"), include_str!("assets/desk.css")],
        ),
        "icon.svg" => ("image/svg+xml", vec![include_str!("assets/icon.svg")]),
        _ => return no_entry(),
    };
    content(kind, parts.join("\n").into_bytes())
}

/// A file of the reports.
pub fn report(name: &str, bytes: Vec<u8>) -> Response {
    if name.ends_with(".html") {
        return ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], content(HTML, bytes)).into_response();
    }
    ([(header::CONTENT_DISPOSITION, "attachment")], content("text/plain; charset=utf-8", bytes)).into_response()
}
