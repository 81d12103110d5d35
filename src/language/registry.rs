//! The languages that are known: the built-in ones, changed and added to by a user's file.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use toml::{Table, Value};

use super::catalog::CATALOG;
use super::plain::Plain;
use super::{Adapter, Cache, Declaration, Installed};
use crate::document::{FORMAT, TomlText};
use crate::value::Signature;

/// How long toolchains and packages are taken to be as they were found. A room outlives many an installation.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

/// A language, and its toolchains once they have been looked for.
pub struct Language {
    pub id: String,
    pub declaration: Declaration,
    built_in: Option<&'static dyn Adapter>,
    plain: Plain,
    /// Held during a look-up, so that threads do not all make it at once.
    installed: Mutex<Option<(Instant, Arc<Installed>)>>,
}

impl Language {
    pub fn adapter(&self) -> &dyn Adapter {
        self.built_in.unwrap_or(&self.plain)
    }

    /// Whether it has an adapter of its own. Of a language that a user declared, only the commands are known.
    pub fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    /// What a candidate starts from. A language that a user declared has no starter.
    pub fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        self.built_in.map(|adapter| adapter.starter(signature))
    }

    /// Its toolchains, or what is missing and how to get it. Missing ones are looked for again next time.
    pub fn installed(&self, cache: &Cache) -> Result<Arc<Installed>, String> {
        let mut known = self.installed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, installed)) = known.as_ref().filter(|(since, _)| since.elapsed() < TRUSTED_FOR) {
            return Ok(installed.clone());
        }
        let found = Arc::new(Installed::find(&self.declaration, cache, known.is_none())?);
        Ok(known.insert((Instant::now(), found)).1.clone())
    }
}

/// All languages, the built-in ones first.
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn built_in() -> Languages {
        Languages::laid_over(Table::new()).expect("a test holds the built-in declarations valid")
    }

    /// The built-in languages with the text of a user's `languages.toml` laid over them, key by key.
    pub fn with_changes(text: &TomlText) -> Result<Languages, String> {
        let mut changes: Table = text.read().map_err(|found| found.to_string())?;
        changes.remove("format");
        Languages::laid_over(changes).map_err(|why| format!("{}: {why}", text.file))
    }

    fn laid_over(mut changes: Table) -> Result<Languages, String> {
        let mut languages = Vec::new();
        for (id, declared, adapter) in CATALOG {
            let mut table = Value::Table(declared.parse().map_err(|error| format!("[{id}]: {error}"))?);
            apply_system_overrides(&mut table);
            if let Some(mut change) = changes.remove(*id) {
                apply_system_overrides(&mut change);
                // Tools that the user has stated yield to no others.
                if let Some(table) = table.as_table_mut().filter(|_| change.get("tools").is_some()) {
                    table.remove("alternatives");
                }
                // It would not be the user's compiler, or might not understand their command.
                table.as_table_mut().and_then(|table| table.remove("compile_server"));
                merge(&mut table, change);
            }
            languages.push(language(id, table, Some(*adapter))?);
        }
        for (id, mut table) in changes {
            apply_system_overrides(&mut table);
            languages.push(language(&id, table, None)?);
        }
        Ok(Languages(languages))
    }

    /// The JSON Schema of a user's `languages.toml`, in which any key may be left to the built-in value.
    pub fn schema() -> schemars::Schema {
        let optional =
            schemars::transform::RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("required")));
        let generator = schemars::generate::SchemaSettings::default().with_transform(optional).into_generator();
        let mut schema = generator.into_root_schema_for::<BTreeMap<String, Declaration>>();
        schema.insert("title".to_owned(), "languages.toml".into());
        schema.insert("properties".to_owned(), serde_json::json!({ "format": { "const": FORMAT } }));
        schema
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    /// By id, name, alias or file ending, in any letter case.
    pub fn by_name(&self, name: &str) -> Option<&Language> {
        self.iter().find(|Language { id, declaration, .. }| {
            let mut names =
                [id, &declaration.name].into_iter().chain(&declaration.aliases).chain(&declaration.extensions);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// By a file's ending. A user's language wins over a built-in one.
    pub fn for_file(&self, name: &str) -> Option<&Language> {
        let (_, ending) = name.rsplit_once('.')?;
        self.0
            .iter()
            .rfind(|language| language.declaration.extensions.iter().any(|known| known.eq_ignore_ascii_case(ending)))
    }
}

fn language(id: &str, table: Value, built_in: Option<&'static dyn Adapter>) -> Result<Language, String> {
    let declaration: Declaration =
        table.try_into().map_err(|error| format!("in [{id}]: {}", error.to_string().trim().replace('\n', " ")))?;
    let recipes = [Some(&declaration.program), declaration.function.as_ref()].into_iter().flatten();
    if recipes
        .flat_map(|recipe| recipe.build.iter().chain([&recipe.run]))
        .chain(&declaration.prepare)
        .any(Vec::is_empty)
    {
        return Err(format!("in [{id}]: a command is empty; start it with the program to run"));
    }
    if !(0.01..=1000.0).contains(&declaration.time_factor) || declaration.memory_slack_mib > 1 << 20 {
        return Err(format!(
            "in [{id}]: `time_factor` must be from 0.01 to 1000, and `memory_slack_mib` at most 1048576"
        ));
    }
    if declaration.source.is_empty() || declaration.source.contains('/') {
        return Err(format!("in [{id}]: `source` must be a plain file name, such as \"solution.rb\""));
    }
    let plain = Plain { source: declaration.source.clone() };
    Ok(Language { id: id.to_owned(), declaration, built_in, plain, installed: Mutex::default() })
}

fn apply_system_overrides(table: &mut Value) {
    let overrides = table.as_table_mut().and_then(|table| table.remove("macos"));
    if let Some(overrides) = overrides.filter(|_| cfg!(target_os = "macos")) {
        merge(table, overrides);
    }
}

fn merge(base: &mut Value, change: Value) {
    match (base, change) {
        (Value::Table(base), Value::Table(changes)) => {
            for (key, change) in changes {
                merge(base.entry(key).or_insert(Value::Boolean(false)), change);
            }
        }
        (base, change) => *base = change,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_keeps_the_keys_that_it_does_not_name() {
        let languages = Languages::with_changes(&TomlText::new("", "[python]\ntime_factor = 7.0".into())).unwrap();
        let python = &languages.for_file("a.PY").unwrap().declaration;
        assert_eq!((python.time_factor, python.source.as_str()), (7.0, "solution.py"));
    }

    #[test]
    fn mistakes_are_named() {
        for (text, named) in
            [("format = 2", "format 2"), ("[python]\nflags = 1", "`flags`"), ("[python.program]\nrun = []", "empty")]
        {
            assert!(Languages::with_changes(&TomlText::new("", text.into())).err().unwrap().contains(named), "{text}");
        }
    }
}
