//! Following a call to the service: its notes and, only on a terminal and only once the work proves long, a
//! progress bar and the first failures.

use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output;
use crate::judge::{self, Event};
use crate::outcome::Verdict;
use crate::report;
use crate::sandbox::Cancel;
use crate::service::Caller;
use crate::text::printable;

/// Work that ends sooner shows nothing but its results.
const QUIET_FOR: Duration = Duration::from_millis(400);
const REDRAWN_EVERY: Duration = Duration::from_millis(100);

/// Makes a call, and shows how it goes.
pub fn follow<T>(label: &str, call: impl FnOnce(&Caller) -> T) -> T {
    let progress = Progress::new(label);
    call(&Caller { on: &|event| progress.on(event), cancel: Cancel::default() })
}

/// Like [`follow`], for grading that `cancel` calls off. It also shows each file's first failure while the rest runs.
pub fn follow_grading<T>(cancel: &Cancel, call: impl FnOnce(&Caller) -> T) -> T {
    let progress = Progress::new("grading");
    let on = |event: Event<'_>| match (event, &progress.drawer) {
        (Event::Failed { problem, so_far }, Some((drawer, _))) => {
            let record = judge::describe(problem, std::slice::from_ref(so_far));
            // If drawing has failed, the results will still show it.
            let _ = drawer.send(report::text::first_failure(&record, so_far));
        }
        _ => progress.on(event),
    };
    call(&Caller { on: &on, cancel: cancel.clone() })
}

/// The bar goes away when this is dropped.
struct Progress {
    bar: ProgressBar,
    /// The thread that draws, and the way to have it print above the bar. Closing that ends it.
    drawer: Option<(Sender<String>, JoinHandle<()>)>,
}

impl Progress {
    fn new(label: &str) -> Progress {
        let bar = ProgressBar::hidden().with_message(printable(label).into_owned());
        bar.set_length(0);
        let drawer = std::io::stderr().is_terminal().then(|| {
            let (bar, (sender, texts)) = (bar.clone(), mpsc::channel());
            (sender, std::thread::spawn(move || draw(&bar, &texts)))
        });
        Progress { bar, drawer }
    }

    fn on(&self, event: Event<'_>) {
        match event {
            Event::Note(text) => self.bar.suspend(|| output::note(text)),
            Event::Ran { file, case } if case.verdict != Verdict::Accepted => {
                self.bar.set_message(printable(&format!("{file}: {} {}", case.verdict, case.id)).into_owned());
            }
            Event::Planned { cases } => self.bar.inc_length(cases as u64),
            Event::Advanced { cases } => self.bar.inc(cases as u64),
            Event::Ran { .. } | Event::Failed { .. } | Event::Finished { .. } => {}
        }
    }
}

fn draw(bar: &ProgressBar, texts: &Receiver<String>) {
    let (quiet_until, mut held_back) = (Instant::now() + QUIET_FOR, String::new());
    loop {
        match texts.recv_timeout(quiet_until.saturating_duration_since(Instant::now())) {
            Ok(text) => held_back += &text,
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
    output::note_styled(&held_back);
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}");
    bar.set_style(style.expect("the template is valid"));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    loop {
        match texts.recv_timeout(REDRAWN_EVERY) {
            Ok(text) => bar.suspend(|| output::note_styled(&text)),
            Err(RecvTimeoutError::Timeout) => bar.tick(),
            Err(RecvTimeoutError::Disconnected) => return bar.finish_and_clear(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, drawer)) = self.drawer.take() {
            drop(stop);
            // A bar that failed to draw is no reason to fail the command.
            let _ = drawer.join();
        }
    }
}
