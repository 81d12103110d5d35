//! A progress bar on standard error, shown only on a terminal and only once the work proves long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::judge::Event;
use crate::text::printable;

const QUIET_FOR: Duration = Duration::from_millis(400);

/// The bar goes away when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    drawer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn new(label: &str) -> Progress {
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

    pub fn on(&self, event: &Event<'_>) {
        match *event {
            Event::Planned { cases } => self.bar.inc_length(cases as u64),
            Event::Advanced { cases } => self.bar.inc(cases as u64),
            Event::Finished { .. } => {}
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
