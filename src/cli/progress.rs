//! Following a call to the service: its notes, and a progress bar that is shown only on a terminal and only once the work proves long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output;
use crate::judge::Event;
use crate::outcome::Verdict;
use crate::sandbox::Cancel;
use crate::service::Caller;
use crate::text::printable;

const QUIET_FOR: Duration = Duration::from_millis(400);

/// Makes a call, and shows how it goes.
pub fn follow<T>(label: &str, call: impl FnOnce(&Caller) -> T) -> T {
    follow_until(label, &Cancel::default(), call)
}

/// Like [`follow`], for a call that `cancel` calls off.
pub fn follow_until<T>(label: &str, cancel: &Cancel, call: impl FnOnce(&Caller) -> T) -> T {
    let progress = Progress::new(label);
    call(&Caller { on: &|event| progress.on(event), cancel: cancel.clone() })
}

/// The bar goes away when this is dropped.
struct Progress {
    bar: ProgressBar,
    drawer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    fn new(label: &str) -> Progress {
        let bar = ProgressBar::hidden().with_message(printable(label).into_owned());
        bar.set_length(0);
        let drawer = std::io::stderr().is_terminal().then(|| {
            let (bar, (stop, stopped)) = (bar.clone(), mpsc::channel());
            let draw = move || {
                if stopped.recv_timeout(QUIET_FOR) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                bar.set_style(
                    ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}")
                        .expect("the template is valid"),
                );
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while stopped.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                    bar.tick();
                }
                bar.finish_and_clear();
            };
            (stop, std::thread::spawn(draw))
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
            Event::Ran { .. } | Event::Finished { .. } => {}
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
