//! One key of a signature's tables, given on the command line.

use std::path::Path;
use std::str::FromStr;

use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};

use crate::value::paste::position;

/// The key of the program behind the supplied functions.
pub const PROGRAM: &str = "supplied.program";
/// The keys that bring in a parameter which the starter lacks, in the order in which they take effect.
const INTRODUCING: [&str; 5] = ["called", "node_of", "cycle_of", "shared_tail_of", "passed"];

/// `KEY=VALUE`. The key is one of `[function]`, or a path that starts with a parameter's name, `supplied` or `types`.
#[derive(Debug, Clone)]
pub struct Setting {
    pub key: String,
    pub value: String,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Setting, Self::Err> {
        let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in pos.cycle_of=head")?;
        Ok(Setting::new(key.trim(), value.trim()))
    }
}

impl Setting {
    pub fn new(key: impl Into<String>, value: impl ToString) -> Setting {
        Setting { key: key.into(), value: value.to_string() }
    }

    /// Whether it says which values a parameter may have, and not what the parameter is.
    pub fn is_constraint(&self) -> bool {
        self.key.split_once('.').is_some_and(|(name, key)| {
            !["supplied", "types", "round_trip"].contains(&name)
                && !["type", "supplies"].contains(&key)
                && !INTRODUCING.contains(&key)
        })
    }

    /// As it is typed into a shell.
    pub fn flag(&self) -> String {
        let quote = if self.value.contains('[') { "'" } else { "" };
        format!("--set {quote}{}={}{quote}", self.key, self.value)
    }

    /// What it amounts to in `problem.toml`.
    pub fn in_file(&self) -> String {
        match self.key.split_once('.') {
            Some((name, key)) => format!("a parameter with `name = \"{name}\"` and `{key} = {}`", self.toml()),
            None => format!("`{} = {}` under [function]", self.key, self.toml()),
        }
    }

    /// The name under which the file that it names goes into the problem's folder.
    pub fn file_name(&self) -> String {
        Path::new(&self.value).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Text needs no quotes.
    fn toml(&self) -> Value {
        match self.value.parse::<Value>() {
            _ if self.key == PROGRAM => self.file_name().into(),
            Ok(value) if value.is_str() || !self.key.ends_with(".alphabet") => value,
            _ => self.value.as_str().into(),
        }
    }

    fn apply(&self, document: &mut DocumentMut) -> Result<(), String> {
        let path: Vec<_> = self.key.split('.').collect();
        let main = if document.contains_key("function") { "function" } else { "class" };
        match path[..] {
            ["supplied" | "types", _, ..] if document.contains_key(path[0]) => {
                put(document.as_table_mut(), &path, self.toml())
            }
            [_] | ["round_trip", _] => put(document.as_table_mut(), &[&[main], &path[..]].concat(), self.toml()),
            [name, key] if main == "function" && INTRODUCING.contains(&key) => self.introduce(document, name, key),
            _ => {
                let mut params = all_params(document);
                let names: Vec<_> = params.iter().map(|param| text_of(param, "name").to_owned()).collect();
                let name = &names[position(&names.iter().map(String::as_str).collect::<Vec<_>>(), path[0])?];
                params.retain(|param| text_of(param, "name") == name);
                params.into_iter().try_for_each(|param| put(param, &path[1..], self.toml()))
            }
        }
    }

    /// Gives the parameter `name` its role, and first makes it or what it refers to if there is none.
    fn introduce(&self, document: &mut DocumentMut, name: &str, key: &str) -> Result<(), String> {
        let (function, other) = (&mut document["function"], self.value.as_str());
        // Either way, what changes in place is now known by the other name.
        let (old, new) = if key == "called" { (other, name) } else { (name, other) };
        if matches!(key, "called" | "node_of") && function.get("in_place").and_then(Item::as_str) == Some(old) {
            function["in_place"] = toml_edit::value(new);
        }
        let params = function["params"].as_array_mut().ok_or("`params` is not an array")?;
        let index = match (find(params, name), key) {
            (Some(index), _) => index,
            (None, "called") => find(params, other).ok_or(format!("the starter has no parameter `{other}`"))?,
            (None, "node_of") => return Err(format!("the starter has no parameter `{name}`")),
            (None, _) => {
                params.push(InlineTable::from_iter([("name", name), ("type", "int")]));
                params.len() - 1
            }
        };
        let param = params.get_mut(index).and_then(Value::as_inline_table_mut).ok_or("a parameter is not a table")?;
        param.insert("name", name.into());
        param.insert(key, self.toml());
        if key == "node_of" {
            let ty = text_of(param, "type").to_owned();
            let node = ty.trim_end_matches("[]");
            let label =
                document.get("types").and_then(|types| first_data_type(types.get(node)?, node)).unwrap_or("int");
            let stated = format!("{label}{}", &ty[node.len()..]);
            all_params(document)[index].insert("type", stated.into());
            let params = document["function"]["params"].as_array_mut().ok_or("`params` is not an array")?;
            if find(params, other).is_none() {
                params.push(InlineTable::from_iter([
                    ("name", Value::from(other)),
                    ("type", node.into()),
                    ("passed", false.into()),
                ]));
            }
        }
        Ok(())
    }
}

/// The `tables` with all `settings` made. The parameters come in the `order` of the examples, if a call allows it.
pub fn apply(tables: &str, settings: &[Setting], order: &[&str]) -> Result<String, String> {
    let mut document: DocumentMut = tables.parse().map_err(|why: toml_edit::TomlError| why.to_string())?;
    let passed = all_params(&mut document).len();
    let mut settings: Vec<_> = settings.iter().collect();
    let rank = |key: &str| INTRODUCING.iter().position(|known| key.rsplit('.').next() == Some(known));
    settings.sort_by_key(|setting| rank(&setting.key).unwrap_or(INTRODUCING.len()));
    for setting in settings {
        setting.apply(&mut document).map_err(|why| format!("{}: {why}", setting.key))?;
    }
    if let Some(params) = document.get_mut("function").and_then(|table| table["params"].as_array_mut()) {
        let place = |param: &Value| order.iter().position(|name| Some(*name) == name_of(param));
        let places: Option<Vec<_>> = params.iter().map(place).collect();
        if places.is_some_and(|places| places.get(..passed).is_some_and(<[usize]>::is_sorted)) {
            params.sort_by_key(place);
        }
        for param in params.iter_mut() {
            if let Some(table) = param.as_inline_table_mut() {
                table.fmt();
            }
            *param.decor_mut() = toml_edit::Decor::new("\n  ", "");
        }
        params.set_trailing_comma(true);
    }
    Ok(document.to_string())
}

fn put(table: &mut dyn TableLike, path: &[&str], value: Value) -> Result<(), String> {
    match path {
        [] => Ok(()),
        [key] => {
            table.insert(key, Item::Value(value));
            Ok(())
        }
        [key, rest @ ..] => {
            let inner = table.entry(key).or_insert(Item::Value(InlineTable::new().into()));
            put(inner.as_table_like_mut().ok_or(format!("`{key}` has no keys"))?, rest, value)
        }
    }
}

/// Those of the function, or of the constructor and the methods.
fn all_params(document: &mut DocumentMut) -> Vec<&mut InlineTable> {
    fn tables(array: Option<&mut Array>) -> impl Iterator<Item = &mut InlineTable> {
        array.into_iter().flat_map(Array::iter_mut).filter_map(Value::as_inline_table_mut)
    }
    let main = if document.contains_key("function") { "function" } else { "class" };
    let mut params = Vec::new();
    for (key, item) in document[main].as_table_mut().into_iter().flat_map(|table| table.iter_mut()) {
        for table in tables(item.as_array_mut()) {
            match key.get() {
                "methods" => params.extend(tables(table.get_mut("params").and_then(Value::as_array_mut))),
                _ => params.push(table),
            }
        }
    }
    params
}

fn text_of<'a>(table: &'a InlineTable, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn name_of(param: &Value) -> Option<&str> {
    param.as_inline_table().map(|table| text_of(table, "name"))
}

fn find(params: &Array, name: &str) -> Option<usize> {
    params.iter().position(|param| name_of(param) == Some(name))
}

/// The type of the value that names a node of the `declared` type `node`.
fn first_data_type<'a>(declared: &'a Item, node: &str) -> Option<&'a str> {
    let fields = declared.get("fields")?.as_array()?.iter().filter_map(Value::as_inline_table);
    fields.map(|field| text_of(field, "type")).find(|ty| ty.trim_end_matches("[]") != node)
}
