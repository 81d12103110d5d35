//! Compilers that are kept running, so that a build does not wait for the start of a runtime.
//!
//! Each builds the files in the folder `build` below its working folder. It is a fork server that forks for each build,
//! or a shared server that is sent the words of each build's command, with NUL between them, and answers `built`.

use std::collections::HashMap;
use std::os::unix::ffi::OsStrExt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Command;
use crate::sandbox::{Cell, Feed, ForkServer, Launch, Limits, Server, SharedServer};

/// A server takes longer to start than a build, so a run that needs no more builds than this starts none.
const COLD_BUILDS: usize = 2;

/// How a build's one command can be run without starting it anew.
#[derive(Debug, Clone, Copy)]
pub enum Warmth<'a> {
    /// It is a fork server if it finds a socket on descriptor 3.
    Forks,
    /// This other command serves in its place.
    ServedBy(&'a Command),
}

/// By a hash of their command, their environment and what they may read: how many builds there have been, and the
/// compilers that no thread is using.
#[derive(Default)]
pub struct WarmCompilers(Mutex<HashMap<String, (usize, Vec<WarmCompiler>)>>);

/// A running compiler, and the place that it runs in.
pub(super) struct WarmCompiler {
    server: Server,
    pub cell: Cell,
}

impl WarmCompilers {
    /// Counts a build, and gives an idle compiler, or else one from `start` if there have been enough for that to pay.
    pub(super) fn take(&self, key: &str, start: impl FnOnce() -> Option<WarmCompiler>) -> Option<WarmCompiler> {
        let mut all = self.all();
        let (builds, idle) = all.entry(key.to_owned()).or_default();
        *builds += 1;
        let (idle, is_worth_starting) = (idle.pop(), *builds > COLD_BUILDS);
        drop(all);
        idle.or_else(|| is_worth_starting.then(start)?)
    }

    pub(super) fn put_back(&self, key: &str, compiler: WarmCompiler) {
        self.all().entry(key.to_owned()).or_default().1.push(compiler);
    }

    fn all(&self) -> MutexGuard<'_, HashMap<String, (usize, Vec<WarmCompiler>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WarmCompiler {
    pub fn start(mut cell: Cell, warmth: Warmth, launch: &Launch, limits: &Limits) -> Option<WarmCompiler> {
        let server = match warmth {
            Warmth::Forks => Server::Fork(ForkServer::start(&mut cell, launch, limits).ok()?),
            Warmth::ServedBy(_) => Server::Shared(SharedServer::start(&mut cell, launch, None, limits).ok()?.into()),
        };
        Some(WarmCompiler { server, cell })
    }

    /// Whether the build with this command has worked. The compiler comes back unless it has broken down.
    pub fn build(self, command: &Launch, limits: &Limits) -> Option<(bool, WarmCompiler)> {
        let WarmCompiler { server, mut cell } = self;
        let (is_built, server) = match server {
            Server::Fork(server) => {
                let (finished, server) = server.run(&mut cell, Feed::default(), limits).ok()?;
                (finished.succeeded(), Server::Fork(server?))
            }
            Server::Shared(server) => {
                let mut request = Vec::from_iter(command.argv.iter().map(|word| word.as_bytes())).join(&0);
                request.push(b'\n');
                let (finished, server) = server.run(&mut cell, &request, limits).ok()?;
                (finished.reply.to_text().ok()? == "built\n", Server::Shared(server?.into()))
            }
        };
        Some((is_built, WarmCompiler { server, cell }))
    }
}
