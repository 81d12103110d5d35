//! Results go to standard output; progress and notes go to standard error.

use std::io::{self, Write};

use anyhow::Context;

use crate::service::JudgeFault;
use crate::text::printable;

/// Prints text that may hold ANSI styles, which stay only on a terminal that wants colour.
/// Users' text inside it must have gone through [`printable`].
pub fn print_styled(text: &str) -> anyhow::Result<()> {
    write_all(anstream::stdout().lock(), text)
}

/// Prints text that may be a user's.
pub fn print(text: &str) -> anyhow::Result<()> {
    write_all(io::stdout().lock(), &printable(text))
}

/// Prints a value as JSON.
pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let json = serde_json::to_string_pretty(value).context(JudgeFault)?;
    // JSON escapes only the first 32 control characters, and terminals obey others too.
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' => safe.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => safe.push(c),
        }
    }
    write_all(io::stdout().lock(), &(safe + "\n"))
}

/// Prints a line on standard error.
pub fn note(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Prints text on standard error as [`print_styled`] does on standard output.
pub fn note_styled(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = write_all(anstream::stderr().lock(), text);
}

/// A reader that has seen enough, as `head` has, is no error: the exit code still tells the verdict.
fn write_all(mut stream: impl Write, text: &str) -> anyhow::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output").context(JudgeFault),
    }
}

/// Whether standard output is a pipe that nobody reads any more.
pub fn reader_has_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = io::stdout();
    let mut source = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut source, Some(&Timespec::default())).is_ok()
        && source[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Clears the terminal.
pub fn clear_screen() {
    // A terminal that cannot be written fails the results that follow.
    let _ = write_all(io::stdout().lock(), "\x1b[2J\x1b[H");
}
