//! The classes and functions that a starter defines above the solution, usually in a comment.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::declaration::{Declaration, variable};
use super::spelling::{Spelt, listed, split_name, unsupported};
use crate::value::{Field, Holds, KNOWN, Method, NodeType, Notation, Param, Record, Type};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

static COMMENT_MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)^[ \t]*(/\*+|\*+/?|#|//|""")"#));
static CLASS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\s*(?:public\s+)?(?:class|struct|interface)\s+(\w+)\s*[:({]"));
static PYTHON_FUNCTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*def\s+(\w+)\s*\(([^)]*)\)"));
static PYTHON_FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"self\.(\w+)\s*=\s*(\w*)"));
// One of LeetCode's interfaces has a method without parentheses.
static JAVA_FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)(?:^|[{};])[ \t]*((?:(?:public|const|long)\s+)*[\w<>\[\]:]+[ *&]+)(\w+)\s*(?:\(([^()]*)\)\s*(?:const\s*)?(?:[;{]|$)|\{\})",
    )
});

/// What stands above the solution.
pub struct Definitions {
    /// What comes before the first class.
    top: String,
    /// Each class's name and body.
    classes: Vec<(String, String)>,
}

/// A field's name, and what it holds if that is stated.
type Member<'a> = (&'a str, Option<Holds>);

impl Definitions {
    pub fn read(preamble: &str) -> Definitions {
        let text = COMMENT_MARK.replace_all(preamble, "");
        let (mut end, mut classes) = (text.len(), Vec::new());
        for header in CLASS.captures_iter(&text).collect::<Vec<_>>().into_iter().rev() {
            let whole = header.get_match();
            classes.push((header[1].to_owned(), text[whole.end() - 1..end].to_owned()));
            end = whole.start();
        }
        Definitions { top: text[..end].to_owned(), classes }
    }

    /// The functions that a solution may call by name.
    pub fn functions(&self) -> Result<Vec<Method>, String> {
        if self.top.contains("API") { self.methods_in(&self.top) } else { Ok(Vec::new()) }
    }

    /// The methods of `class`, if a solution knows it by those and not by its fields.
    pub fn interface(&self, class: &str) -> Result<Option<Vec<Method>>, String> {
        let Some(body) = self.body(class)?.filter(|_| class.parse::<Type>().is_err()) else { return Ok(None) };
        let has_methods = PYTHON_FUNCTION.captures_iter(body).any(|it| !it[1].starts_with("__"))
            || java_functions(body).any(|(name, ..)| name != class);
        has_methods.then(|| self.methods_in(body)).transpose()
    }

    /// `declared` with its types read.
    pub fn method(&self, declared: &Declaration) -> Result<Method, String> {
        let params = declared.params.iter().map(|(name, ty)| self.param(name, ty)).collect::<Result<_, _>>()?;
        Ok(Method { name: declared.name.to_owned(), params, returns: self.ty(declared.result)? })
    }

    pub fn param(&self, name: &str, ty: &str) -> Result<Param, String> {
        Ok(Param::new(name, self.ty(ty)?.ok_or_else(|| format!("`{name}` has no type"))?))
    }

    /// The type that `text` names, or `None` for nothing.
    pub fn ty(&self, text: &str) -> Result<Option<Type>, String> {
        let Some(spelt) = Spelt::read(text)? else { return Ok(None) };
        let name = spelt.name;
        let base = match (name.parse(), self.body(name)?) {
            (Ok(ty), None) => ty,
            (Ok(ty), Some(_)) if KNOWN.iter().any(|known| known.record.name == name) => ty,
            (_, Some(body)) => Type::Node(node_type(name, body)?),
            (Err(_), None) if name.starts_with(char::is_uppercase) => return Err(undefined(name)),
            (Err(_), None) => return Err(unsupported(text)),
        };
        if spelt.depth > Type::DEEPEST {
            return Err(unsupported(text));
        }
        Ok(Some(spelt.around(base)))
    }

    fn body(&self, class: &str) -> Result<Option<&str>, String> {
        let mut bodies = self.classes.iter().filter(|(name, _)| name == class).map(|(_, body)| body.trim());
        let first = bodies.next();
        if bodies.any(|other| Some(other) != first) {
            return Err(format!("two classes are called `{class}`; remove or rename one"));
        }
        Ok(first)
    }

    fn methods_in(&self, text: &str) -> Result<Vec<Method>, String> {
        let mut declared = Vec::new();
        let found: Vec<_> = PYTHON_FUNCTION.captures_iter(text).collect();
        for (index, function) in found.iter().enumerate() {
            let (_, [name, params]) = function.extract();
            let end = found.get(index + 1).map_or(text.len(), |next| next.get_match().start());
            if !name.starts_with("__") {
                declared.push(Declaration::python(name, params, &text[function.get_match().end()..end])?);
            }
        }
        if found.is_empty() {
            for (name, params, result) in java_functions(text) {
                declared.push(Declaration::java(name, params, result)?);
            }
        }
        for text in declared.iter().flat_map(|it| it.params.iter().map(|(_, ty)| ty.as_str()).chain([it.result])) {
            if let Some(spelt) = Spelt::read(text)?.filter(|spelt| spelt.name.starts_with(char::is_uppercase)) {
                return Err(format!(
                    "a supplied function cannot take or give a `{}`, only numbers, text and arrays",
                    spelt.name
                ));
            }
        }
        declared.iter().map(|declared| self.method(declared)).collect()
    }
}

/// The name, the parameters and the result of each function that is no constructor.
fn java_functions(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let mut start = 0;
    let all = std::iter::from_fn(move || {
        let found = JAVA_FUNCTION.captures_at(text, start)?;
        let (result, name) = (found.get(1)?, found.get(2)?);
        // The mark that ends one may start the next.
        start = name.end();
        Some((name.as_str(), found.get(3).map_or("", |params| params.as_str()), result.as_str()))
    });
    all.filter(|(.., result)| !["public", "public:", "new", "return"].contains(&result.trim()))
}

fn undefined(class: &str) -> String {
    let namesakes = KNOWN.iter().filter(|known| known.record.name == class).map(|known| known.name.as_str());
    let namesakes = namesakes.collect::<Vec<_>>().join(", ");
    let instead = if namesakes.is_empty() { namesakes } else { format!(", or write one of {namesakes} in its place") };
    format!("the type `{class}` is not defined; give the whole starter, with the comment that defines it{instead}")
}

/// One of LeetCode's types if it has just those fields, or else one for the problem to declare.
fn node_type(class: &str, body: &str) -> Result<Arc<NodeType>, String> {
    let members = if body.starts_with('{') { java_members(class, body) } else { python_members(class, body) }?;
    let is_member = |field: &Field| {
        members.iter().any(|(name, holds)| *name == field.name && holds.as_ref().is_none_or(|it| *it == field.holds))
    };
    let is_same = |record: &Record| {
        record.name == class && record.fields.len() == members.len() && record.fields.iter().all(is_member)
    };
    if let Some(known) = KNOWN.iter().find(|known| is_same(&known.record)) {
        return Ok(known.clone());
    }
    let field = |(name, holds): Member| {
        let usual = KNOWN.iter().flat_map(|known| &known.record.fields).find(|field| field.name == name);
        let holds = holds.or(usual.map(|field| field.holds.clone())).unwrap_or(Holds::Data(Type::Int));
        Field { name: name.to_owned(), holds }
    };
    let record = Arc::new(Record { name: class.to_owned(), fields: members.into_iter().map(field).collect() });
    let name = if class.parse::<Type>().is_ok() { format!("Own{class}") } else { class.to_owned() };
    let written = |notation| NodeType { name: name.clone(), record: record.clone(), notation };
    let mut notations = [Notation::Tuple, Notation::Tree, Notation::List, Notation::NAry].into_iter().map(written);
    let found = notations.find(|node| node.check().is_ok()).map(Arc::new);
    found.ok_or_else(|| {
        format!(
            "no notation fits the fields of `{class}`; link nodes by `next`, by `left` and `right`, or by one array"
        )
    })
}

/// What a field of the type `text` holds.
fn holds(class: &str, text: &str) -> Result<Holds, String> {
    match Spelt::read(text)?.ok_or_else(|| unsupported(text))? {
        Spelt { name, depth: 0 } if name == class => Ok(Holds::Link),
        Spelt { name, depth: 1 } if name == class => Ok(Holds::Links),
        Spelt { name, depth } if name.starts_with(char::is_lowercase) => {
            format!("{name}{}", "[]".repeat(depth)).parse().map(Holds::Data).map_err(|_| unsupported(text))
        }
        Spelt { name, .. } => Err(format!("`{class}` can link only to its own kind, and not to `{name}`")),
    }
}

/// What `__init__` assigns. The parameter that it comes from may show its type, or a default value.
fn python_members<'a>(class: &str, body: &'a str) -> Result<Vec<Member<'a>>, String> {
    let params = PYTHON_FUNCTION.captures(body).map_or("", |found| found.extract::<2>().1[1]);
    let mut members = Vec::new();
    for (_, [name, source]) in PYTHON_FIELD.captures_iter(body).map(|found| found.extract()) {
        let param =
            listed(params).find(|param| param.split([':', '=', ' ']).next() == Some(source)).unwrap_or_default();
        let (declared, default) = param.split_once('=').unwrap_or((param, ""));
        let by_default = match default.trim() {
            "True" | "False" => Some("bool"),
            text if text.starts_with(['"', '\'']) => Some("str"),
            text if text.contains('.') => Some("float"),
            _ => None,
        };
        let ty = declared.split_once(':').map(|(_, ty)| ty).or(by_default);
        members.push((name, ty.map(|ty| holds(class, ty)).transpose()?));
    }
    Ok(members)
}

/// The statements that stand directly in the class and have no parentheses.
fn java_members<'a>(class: &str, body: &'a str) -> Result<Vec<Member<'a>>, String> {
    let (mut members, mut depth) = (Vec::new(), 0);
    for piece in body.split_inclusive([';', '{', '}']) {
        let statement =
            piece.strip_suffix(';').and_then(|text| text.trim_end().lines().next_back()).unwrap_or_default();
        let statement = statement.split('=').next().unwrap_or_default().trim();
        let mut parts = listed(statement).filter(|_| depth == 1 && !statement.contains(['(', ')']));
        if let Some(first) = parts.next() {
            let (name, ty) = variable(first)?;
            let held = holds(class, &ty)?;
            let names = std::iter::once(name).chain(parts.map(|part| split_name(part).1));
            members.extend(names.map(|name| (name, Some(held.clone()))));
        }
        depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
    }
    Ok(members)
}
