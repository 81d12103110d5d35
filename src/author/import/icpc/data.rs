//! A package's cases: their groups, their weights, and the arguments that validators get.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use serde_json::{Map, Value};

use super::metadata::{Loose, Metadata};
use super::package::Package;
use crate::author::import::draft::{Draft, safe_name};
use crate::outcome::Scoring;

/// What the samples weigh in a package without scores, where the hidden groups share the rest of 100.
const SAMPLE_WEIGHT: f64 = 5.0;

/// The arguments that cases give to validators.
#[derive(Default)]
pub struct Arguments {
    /// Every distinct setting for input validators.
    pub input: Vec<Loose>,
    /// The same for all cases.
    pub output: Vec<String>,
}

/// A group's folder in the package, and the number of its cases.
struct Group {
    folder: String,
    cases: usize,
}

pub fn read(package: &Package, metadata: &Metadata, draft: &mut Draft) -> anyhow::Result<Arguments> {
    let mut settings = FolderSettings { package, by_folder: BTreeMap::new() };
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    let mut arguments = Arguments::default();
    let mut first_case = None;
    let files = [package.tree.under("data/sample"), package.tree.under("data/secret")].concat();
    if let Some((_, file)) = files.iter().find(|(name, _)| name.contains(".files/")) {
        bail!("{}: deskjudge gives a submission its standard input, and no files", file.name);
    }
    for (stem, input) in files.iter().filter_map(|(_, file)| Some((file.name.strip_suffix(".in")?, *file))) {
        let answer = package.tree.file(&format!("{stem}.ans")).with_context(|| format!("{stem}.ans is missing"))?;
        let folder = group_folder(package, metadata, stem);
        let name = group_name(folder, &groups);
        draft.add_case(&name, &stem[folder.len()..], package.copy(input), package.copy(answer));
        groups.entry(name).or_insert(Group { folder: folder.to_owned(), cases: 0 }).cases += 1;

        let case = settings.of_case(stem)?;
        ensure!(case.get("args").words().is_empty(), "{stem} has `args`; deskjudge passes none to a submission");
        let output = [case.get("output_validator_args").words(), flags(&case.get("output_validator_flags"))].concat();
        let first = *first_case.get_or_insert(stem);
        ensure!(
            first == stem || output == arguments.output,
            "{first} and {stem} give the output validator different arguments; a problem has one set for all cases"
        );
        arguments.output = output;
        let input = case.get(if metadata.is_legacy() { "input_validator_flags" } else { "input_validator_args" });
        let input = if input.0.is_null() { case.get("input_validator_flags") } else { input };
        if !arguments.input.contains(&input) {
            arguments.input.push(input);
        }
    }
    ensure!(!groups.is_empty(), "it has no cases in data/sample or data/secret");
    weigh(&groups, metadata, &mut settings, draft)?;
    Ok(arguments)
}

/// The legacy format also allows a map of `name` and `flags`.
fn flags(setting: &Loose) -> Vec<String> {
    if setting.0.is_object() { setting.get("flags").words() } else { setting.words() }
}

/// `data/sample`, `data/secret`, or the group directly in that. Deeper groups become part of a case's name.
fn group_folder<'a>(package: &Package, metadata: &Metadata, stem: &'a str) -> &'a str {
    let mut folders = stem.match_indices('/').map(|(at, _)| &stem[..at]).skip(1);
    let top = folders.next().unwrap_or(stem);
    let is_group = |folder: &&str| {
        metadata.is_legacy() || FILES.iter().any(|file| package.tree.file(&format!("{folder}/{file}")).is_some())
    };
    folders.next().filter(|_| top == "data/secret").filter(is_group).unwrap_or(top)
}

/// A name that no other folder has, and that never makes secret cases visible.
fn group_name(folder: &str, groups: &BTreeMap<String, Group>) -> String {
    let mut name = safe_name(super::package::base_name(folder));
    let is_taken = |name: &str| groups.get(name).is_some_and(|group| group.folder != folder);
    while is_taken(&name) || (name.eq_ignore_ascii_case("sample") && folder != "data/sample") {
        name = format!("secret-{name}");
    }
    name
}

fn weigh(
    groups: &BTreeMap<String, Group>,
    metadata: &Metadata,
    settings: &mut FolderSettings,
    draft: &mut Draft,
) -> anyhow::Result<()> {
    let hidden = groups.keys().filter(|name| *name != "sample").count() as f64;
    for (name, group) in groups {
        let (weight, scoring) = match (name.as_str(), metadata.is_scoring()) {
            ("sample", true) if hidden > 0.0 => (0.0, Scoring::All),
            ("sample", _) => (SAMPLE_WEIGHT, Scoring::All),
            (_, false) => (((100.0 - SAMPLE_WEIGHT) / hidden * 100.0).ceil() / 100.0, Scoring::All),
            (_, true) => points(group, metadata, settings, draft)?,
        };
        draft.groups.push((name.clone(), weight, scoring));
    }
    if metadata.is_scoring()
        && ["output_validator", "output_validators"].iter().any(|it| !settings.package.children(it).is_empty())
    {
        draft.left_out.push("scores that the output validator gives: a case passes or fails".to_owned());
    }
    Ok(())
}

/// What a group of a scoring problem is worth, and how that is earned.
fn points(
    group: &Group,
    metadata: &Metadata,
    settings: &mut FolderSettings,
    draft: &mut Draft,
) -> anyhow::Result<(f64, Scoring)> {
    let number = |setting: Loose| setting.text().parse::<f64>().ok().filter(|it| it.is_finite() && *it >= 0.0);
    let inherited = settings.of_folder(&group.folder)?;
    if metadata.is_legacy() || !inherited.get("grader_flags").0.is_null() {
        let per_case = number(inherited.get("accept_score")).unwrap_or(1.0);
        let is_mode = |flag: &String| ["sum", "avg", "min", "max"].contains(&flag.as_str());
        return Ok(match inherited.get("grader_flags").words().into_iter().rfind(is_mode).as_deref() {
            Some("min") => (per_case, Scoring::All),
            Some("avg") => (per_case, Scoring::Each),
            Some("max") => {
                draft.left_out.push(format!("{}: scoring by `max`; every case earns its share", group.folder));
                (per_case, Scoring::Each)
            }
            _ => (per_case * group.cases as f64, Scoring::Each),
        });
    }
    // These keys are not inherited.
    let own = Loose(settings.own(&group.folder)?.into());
    if !own.get("require_pass").words().is_empty() {
        draft.left_out.push(format!("{}: `require_pass`; each group is scored by itself", group.folder));
    }
    let aggregation = own.get("score_aggregation").text();
    let sums = aggregation == "sum" || (aggregation.is_empty() && group.folder == "data/secret");
    let weight = number(own.get("max_score")).unwrap_or_else(|| {
        if group.folder != "data/secret" {
            draft.notes.push(format!("{} has no `max_score`, so it weighs 100", group.folder));
        }
        100.0
    });
    Ok((weight, if sums { Scoring::Each } else { Scoring::All }))
}

/// The names of a group's settings, in the legacy format and since.
const FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// Settings, each of which holds for everything below its folder until it is set again.
struct FolderSettings<'a, 'p> {
    package: &'a Package<'p>,
    by_folder: BTreeMap<String, Map<String, Value>>,
}

impl FolderSettings<'_, '_> {
    fn own(&mut self, folder: &str) -> anyhow::Result<Map<String, Value>> {
        if !self.by_folder.contains_key(folder) {
            let mut own = Map::new();
            for file in FILES {
                own.append(&mut self.package.yaml(&format!("{folder}/{file}"))?);
            }
            self.by_folder.insert(folder.to_owned(), own);
        }
        Ok(self.by_folder[folder].clone())
    }

    fn above(&mut self, path: &str) -> anyhow::Result<Map<String, Value>> {
        let mut settings = Map::new();
        for (at, _) in path.match_indices('/') {
            settings.extend(self.own(&path[..at])?);
        }
        Ok(settings)
    }

    fn of_folder(&mut self, folder: &str) -> anyhow::Result<Loose> {
        Ok(Loose(self.above(&format!("{folder}/"))?.into()))
    }

    fn of_case(&mut self, stem: &str) -> anyhow::Result<Loose> {
        let mut settings = self.above(stem)?;
        settings.append(&mut self.package.yaml(&format!("{stem}.yaml"))?);
        Ok(Loose(settings.into()))
    }
}
