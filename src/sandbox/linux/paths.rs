//! Which files a process may use: its Landlock ruleset.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules};

/// What every process may read. `/proc`, `/etc` and `/usr/share` as wholes are not among them.
pub const SYSTEM_PATHS: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

pub fn ruleset(
    abi: ABI,
    readable: &[PathBuf],
    scratch: &Path,
) -> Result<OwnedFd, Box<dyn std::error::Error + Send + Sync>> {
    // Later versions add rights over devices and sockets, which seccomp refuses already.
    let abi = abi.min(ABI::V6);
    let everything = AccessFs::from_all(abi);
    // The judge reads and sizes what is left in scratch, so nothing there may lead elsewhere or block.
    let special =
        AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeSock | AccessFs::MakeChar | AccessFs::MakeBlock;
    let mut ruleset = Ruleset::default().handle_access(everything)?;
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let created = ruleset
        .create()?
        .add_rules(path_beneath_rules(SYSTEM_PATHS, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules([scratch], everything & !special))?;
    Option::from(created).ok_or_else(|| "the kernel made no Landlock ruleset".into())
}
