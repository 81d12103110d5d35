//! `deskjudge doctor`.

use std::fmt::Write;

use anyhow::Context;
use serde::Serialize;

use super::progress::Progress;
use super::{Exit, JudgeFault, Shared, output};
use crate::judge::{self, Event};
use crate::language::Language;
use crate::runner::{Engine, Unbuilt};

#[derive(Serialize)]
struct Findings {
    /// Whether code can be run with these flags.
    runs_code: bool,
    sandbox: String,
    /// What is not as it could be, each with its remedy.
    gaps: Vec<String>,
    cache: String,
    languages: Vec<LanguageFinding>,
}

#[derive(Serialize)]
struct LanguageFinding {
    id: String,
    /// `ok`, `missing`, `broken`, or `untested` if no code can be run or it declares no self-test.
    status: &'static str,
    version: Option<String>,
    time_factor: f64,
    remedy: Option<String>,
}

/// A missing language is no failure; a broken one, or a missing sandbox, is.
pub fn run(shared: &Shared) -> anyhow::Result<Exit> {
    let (json, engine) = (shared.wants_json()?, shared.engine()?);
    let cache = engine.cache().context(JudgeFault)?;
    cache.forget_toolchains().context(JudgeFault)?;
    let gaps = match engine.protection() {
        Ok(Some(protection)) => protection.gaps().into_iter().map(str::to_owned).collect(),
        Ok(None) => vec!["code runs unconfined; leave out --no-sandbox".to_owned()],
        Err(refusal) => vec![refusal],
    };
    let progress = Progress::new("trying each language");
    progress.on(&Event::Planned { cases: engine.languages().iter().count() });
    let examine = |language| {
        let finding = examine(&engine, language);
        progress.on(&Event::Advanced { cases: 1 });
        finding
    };
    let languages = engine.languages().iter().map(examine).collect();
    drop(progress);
    let (runs_code, sandbox) = (engine.protection().is_ok(), judge::record(&engine).sandbox);
    let findings = Findings { runs_code, sandbox, gaps, cache: cache.path().display().to_string(), languages };
    if json {
        output::print_json(&findings)?
    } else {
        output::print(&as_text(&findings))?
    }
    let sound = runs_code && findings.languages.iter().all(|language| language.status != "broken");
    Ok(if sound { Exit::Success } else { Exit::Rejected })
}

fn examine(engine: &Engine, language: &Language) -> LanguageFinding {
    let found = engine.cache().map_err(|error| error.to_string()).and_then(|cache| language.toolchain(cache));
    let (status, remedy) = match &found {
        Err(why) => ("missing", Some(why.clone())),
        Ok(_) if engine.protection().is_err() || language.declaration.self_test.is_empty() => ("untested", None),
        Ok(_) => match engine.self_test(language, 1) {
            Ok(_) => ("ok", None),
            Err(Unbuilt::Toolchain(why)) => ("missing", Some(why)),
            Err(why) => (
                "broken",
                Some(format!(
                    "{why}\nIf it works with --no-sandbox, add the path that it needs to `read` in languages.toml."
                )),
            ),
        },
    };
    let version = found.ok().map(|toolchain| toolchain.version.clone());
    LanguageFinding { id: language.id.clone(), status, version, time_factor: language.declaration.time_factor, remedy }
}

fn as_text(findings: &Findings) -> String {
    let mut text = format!("Sandbox: {}\n", findings.sandbox);
    findings.gaps.iter().for_each(|gap| _ = writeln!(text, "  gap: {gap}"));
    _ = writeln!(text, "Cache:   {}\n\n{:<12}{:<10}{:<7}toolchain", findings.cache, "language", "status", "time");
    for LanguageFinding { id, status, version, time_factor, remedy } in &findings.languages {
        _ = writeln!(
            text,
            "{id:<11} {status:<10}{:<7}{}",
            format!("{time_factor}x"),
            version.as_deref().unwrap_or("-")
        );
        remedy.iter().flat_map(|remedy| remedy.lines()).for_each(|line| _ = writeln!(text, "    {line}"));
    }
    text
}
