//! Files of `[[case]]` tables. They can be long, so they are read straight from the parse tree.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::{Reader, Stated, unreadable};
use crate::document::{Diagnostic, Item, TomlText, suggest};
use crate::problem::literal;
use crate::value::{Answer, Input, Reading, Signature, paste};

impl Reader<'_> {
    pub(super) fn read_tables(&mut self, path: &str) {
        let folder = &self.manifest.problem.folder;
        let file: Arc<str> = folder.show(path).into();
        let bytes = folder.read_linked(path);
        let source = bytes.map_err(|why| unreadable(&file, &why)).and_then(|bytes| TomlText::decode(&file, &bytes));
        let Some(source) = self.found.keep(source) else { return };
        let parsed = source.parse_in_parts("[[case]]", |part| self.read_part(part.root.get_ref(), part.source, &file));
        self.found.keep(parsed);
    }

    fn read_part(&mut self, root: &DeTable, source: &TomlText, file: &Arc<str>) {
        self.check_keys(root, &["case", "recipe", "format"], source);
        if let Some(recipes) = root.get("recipe") {
            self.read_recipes(recipes, source, file);
        }
        let Some(cases) = root.get("case") else { return };
        let not_a_table =
            |item: &Item| source.at(item.span(), "`case` is not a list of tables", "start each case with [[case]]");
        let Some(items) = self.found.keep(cases.get_ref().as_array().ok_or_else(|| not_a_table(cases))) else { return };
        for item in items.iter() {
            let Some(table) = self.found.keep(item.get_ref().as_table().ok_or_else(|| not_a_table(item))) else {
                continue;
            };
            if self.check_keys(table, &["name", "input", "expected"], source) && self.manifest.signature_known {
                match self.state(table, source.line(item.span().start), source, file) {
                    Ok(stated) => self.admit(stated),
                    Err(mistake) => self.found.push(mistake),
                }
            }
        }
    }

    /// Whether every key of `table` is `known`.
    pub(super) fn check_keys(&mut self, table: &DeTable, known: &[&str], source: &TomlText) -> bool {
        let before = self.found.0.len();
        for key in table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let name = key.get_ref();
            let meant = if matches!(name.as_ref(), "output" | "answer") { "expected" } else { name };
            self.found.push(source.at(key.span(), format!("unknown key `{name}`"), suggest(meant, known)));
        }
        self.found.0.len() == before
    }

    fn state<'a>(
        &self,
        table: &'a DeTable,
        line: usize,
        source: &TomlText,
        file: &'a Arc<str>,
    ) -> Result<Stated<'a>, Diagnostic> {
        let signature = self.manifest.problem.signature.as_ref();
        let name = table.get("name").map(|name| match name.get_ref() {
            DeValue::String(text) => Ok(text.as_ref()),
            DeValue::Integer(number) => Ok(number.as_str()),
            _ => Err(source.at(name.span(), "`name` is not text", "put it in quotes")),
        });
        let written = table
            .get("input")
            .ok_or_else(|| Diagnostic::new(file, line, "this case has no `input`", "add `input = ...`"))?;
        let input_line = source.line(written.span().start);
        let (input, pasted) = read_input(written, signature, source)
            .map_err(|why| source.at(written.span(), format!("invalid input: {why}"), input_remedy(signature)))?;
        let (expected, expected_line) = match table.get("expected") {
            None => (pasted, input_line),
            Some(item) if pasted.is_some() => {
                return Err(source.at(item.span(), "the input holds an `Output` too", "keep that or `expected`"));
            }
            Some(item) => {
                let invalid = |why| {
                    source.at(
                        item.span(),
                        format!("invalid `expected`: {why}"),
                        "correct it, or leave it to the reference",
                    )
                };
                (Some(read_answer(item, &input, signature, source).map_err(invalid)?), source.line(item.span().start))
            }
        };
        Ok(Stated { name: name.transpose()?, input, expected, file, line, input_line, expected_line })
    }
}

fn input_remedy(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return "write it as text, or declare a [function] in problem.toml".to_owned();
    };
    let names: Vec<_> = signature.argument_names().iter().map(|name| format!("{name} = ...")).collect();
    format!("write `input = {{ {} }}` with values of the declared types", names.join(", "))
}

/// The input, and the output that was pasted with it.
fn read_input(
    item: &Item,
    signature: Option<&Signature>,
    source: &TomlText,
) -> Result<(Input, Option<Answer>), String> {
    let Some(signature) = signature else { return Ok((Input::Text(literal::plain_text(source, item)?.into()), None)) };
    let names = signature.argument_names();
    let arguments = match item.get_ref() {
        DeValue::String(text) => {
            let pasted = paste::parse(text, signature)?;
            return Ok((Input::of(pasted.arguments), pasted.output.map(Answer::of)));
        }
        DeValue::Table(table) => {
            let mut slots = vec![None; names.len()];
            for (name, item) in table {
                let name = name.get_ref();
                let value = literal::value(source, item).map_err(|why| format!("`{name}`: {why}"))?;
                if slots[paste::position(&names, name)?].replace(value).is_some() {
                    return Err(format!("`{name}` is given twice"));
                }
            }
            paste::all_given(&names, slots)?
        }
        _ if names.len() == 1 => vec![literal::value(source, item)?],
        _ => return Err("it is neither a table of arguments nor pasted text".to_owned()),
    };
    Ok((Input::of(signature.conform_arguments(arguments)?), None))
}

fn read_answer(item: &Item, input: &Input, signature: Option<&Signature>, source: &TomlText) -> Result<Answer, String> {
    Ok(match signature {
        Some(signature) => {
            Answer::of(signature.conform_answer(input.arguments(), literal::value(source, item)?, Reading::Typed)?)
        }
        None => Answer::Text(literal::plain_text(source, item)?.into()),
    })
}
