//! Cutting a crash's report down to the candidate's own frames.

/// What drivers print on standard error between the candidate's own output and a crash's report.
pub const CRASH_MARK: &str = "\ndeskjudge-crash";

/// How many frames are shown.
const MAX_FRAMES: usize = 12;

/// Splits `text` before the last line that `starts_trace`; without one, all of it is debug output.
pub fn split_at_last(text: &str, starts_trace: impl Fn(&str) -> bool) -> (&str, &str) {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let found = starts.filter(|start| text[*start..].lines().next().is_some_and(&starts_trace)).last();
    text.split_at(found.unwrap_or(text.len()))
}

/// A message and its frames, innermost first, with the repeats of a recursion folded.
pub fn render(message: &str, frames: impl IntoIterator<Item = String>) -> String {
    let mut frames: Vec<String> = frames.into_iter().collect();
    frames.dedup();
    let mut lines: Vec<String> = message.trim().lines().map(str::to_owned).collect();
    lines.extend(frames.iter().take(MAX_FRAMES).map(|frame| format!("  at {frame}")));
    if frames.len() > MAX_FRAMES {
        lines.push("  ...".to_owned());
    }
    lines.join("\n")
}

/// A report in the style of Java and Node: messages, each with `at` lines below it, of which those
/// that `frame` gives back are kept.
pub fn keep_frames(report: &str, frame: impl Fn(&str) -> Option<String>) -> String {
    let mut parts: Vec<(&str, Vec<String>)> = Vec::new();
    for line in report.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("... ")) {
        match (line.trim_start().strip_prefix("at "), parts.last_mut()) {
            (Some(place), Some((_, frames))) => {
                if let Some(kept) = frame(place) {
                    frames.push(kept);
                }
            }
            _ => parts.push((line, Vec::new())),
        }
    }
    parts.into_iter().map(|(message, frames)| render(message, frames)).collect::<Vec<_>>().join("\n")
}

/// `file:LINE` from a location such as `/some/folder/file:12:5`.
pub fn place_in(location: &str, file: &str) -> Option<String> {
    let (_, position) = location.rsplit_once(&format!("{file}:"))?;
    let line = position.split(|c: char| !c.is_ascii_digit()).next().filter(|line| !matches!(*line, "" | "0"))?;
    Some(format!("{file}:{line}"))
}

/// A frame as every language shows it.
pub fn frame(function: &str, place: &str) -> String {
    if function.is_empty() { place.to_owned() } else { format!("{function} ({place})") }
}
