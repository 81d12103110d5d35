//! `[[recipe]]` tables, which say how to make cases in place of holding them. Nothing is run here.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::{Reader, check_name};
use crate::document::{Diagnostic, Item, TomlText};
use crate::problem::{Recipe, Tool};

const KEYS: [&str; 5] = ["name", "generator", "seed", "sizes", "args"];
const DEFAULT_SEED: u64 = 1;

impl Reader<'_> {
    pub(super) fn read_recipes(&mut self, recipes: &Item, source: &TomlText, file: &Arc<str>) {
        let misshapen = |item: &Item| {
            source.at(item.span(), "`recipe` is not a list of tables", "start each recipe with [[recipe]]")
        };
        let Some(items) = recipes.get_ref().as_array() else { return self.found.push(misshapen(recipes)) };
        for item in items.iter() {
            let Some(table) = item.get_ref().as_table() else {
                self.found.push(misshapen(item));
                continue;
            };
            if self.check_keys(table, &KEYS, source) {
                match self.state_recipe(table, source.line(item.span().start), source, file) {
                    Ok(one_per_size) => self.recipes.extend(one_per_size),
                    Err(mistake) => self.found.push(mistake),
                }
            }
        }
    }

    fn state_recipe(
        &self,
        table: &DeTable,
        line: usize,
        source: &TomlText,
        file: &Arc<str>,
    ) -> Result<Vec<Recipe>, Diagnostic> {
        let lacks =
            |what: &str, remedy: &str| Diagnostic::new(file, line, format!("this recipe has no {what}"), remedy);
        let named = table.get("name").ok_or_else(|| lacks("`name`", "add one, such as `name = \"random\"`"))?;
        let name = text(named, "`name`", source)?;
        check_name(&name).map_err(|why| source.at(named.span(), why, "rename the recipe"))?;
        let path = match (table.get("generator"), &self.manifest.problem.generator) {
            (Some(item), _) => self.generator_path(item, source)?,
            (None, Some(tool)) => tool.path.clone(),
            (None, None) => return Err(lacks("generator", "set `generator`, here or in problem.toml")),
        };
        let seed = match table.get("seed") {
            Some(item) => whole_number(item, "`seed`", source)?,
            None => DEFAULT_SEED,
        };
        let mut args = Vec::new();
        for item in elements(table.get("args")) {
            args.push(text(item, "an element of `args`", source)?);
        }
        let mut recipes = Vec::new();
        for item in elements(table.get("sizes")) {
            let size = whole_number(item, "an element of `sizes`", source)?;
            recipes.push(Recipe {
                id: format!("{}/{name}-{size}", self.group),
                group: self.index,
                generator: Tool { path: path.clone(), args: args.clone() },
                seed,
                size,
                file: Arc::clone(file),
                line,
            });
        }
        if recipes.is_empty() {
            return Err(lacks("`sizes`", "list one for each case, such as `sizes = [1000, 100000]`"));
        }
        if !self.manifest.names_reference {
            return Err(lacks("reference to answer its cases", "name a `reference` in problem.toml"));
        }
        Ok(recipes)
    }

    fn generator_path(&self, item: &Item, source: &TomlText) -> Result<String, Diagnostic> {
        let path = text(item, "`generator`", source)?;
        if let Err(why) = self.manifest.problem.folder.is_folder(&path) {
            let message = format!("the generator `{path}` cannot be read: {why}");
            return Err(source.at(item.span(), message, "give its path from the problem's folder"));
        }
        Ok(path)
    }
}

/// The elements of a list. A single value stands for a list of one.
fn elements<'a, 'i>(item: Option<&'a Item<'i>>) -> Vec<&'a Item<'i>> {
    let Some(item) = item else { return Vec::new() };
    match item.get_ref().as_array() {
        Some(list) => list.iter().collect(),
        None => vec![item],
    }
}

fn text(item: &Item, what: &str, source: &TomlText) -> Result<String, Diagnostic> {
    match item.get_ref() {
        DeValue::String(text) if !text.contains('\0') => Ok(text.to_string()),
        DeValue::Integer(_) => Ok(source.written(item).to_owned()),
        _ => Err(source.at(item.span(), format!("{what} is not text"), "write it as plain text in quotes")),
    }
}

fn whole_number(item: &Item, what: &str, source: &TomlText) -> Result<u64, Diagnostic> {
    let number = item.get_ref().as_integer().and_then(|it| u64::from_str_radix(it.as_str(), it.radix()).ok());
    number.ok_or_else(|| {
        source.at(item.span(), format!("{what} is not a whole number from 0 up"), "write it in digits, without quotes")
    })
}
