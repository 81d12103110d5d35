//! Types as Python, Java and C++ spell them.

use crate::text::shorten;
use crate::value::Type;

pub fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Splits off the name that `text` ends with.
pub fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_at(text.trim_end_matches(is_name).len())
}

/// The parts of a list of parameters.
pub fn listed(params: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |c: char| {
        depth += i32::from(matches!(c, '[' | '<')) - i32::from(matches!(c, ']' | '>'));
        c == ',' && depth == 0
    };
    params.split(separates).map(str::trim).filter(|part| !part.is_empty())
}

/// A name within so many arrays. Every array or list around one name is an array, so it is enough to count them.
#[derive(Debug, Clone, Copy)]
pub struct Spelt<'a> {
    /// Our name for a number, a truth value or text; else that of a class.
    pub name: &'a str,
    pub depth: usize,
}

impl<'a> Spelt<'a> {
    /// `None` for nothing, as `void` is.
    pub fn read(text: &'a str) -> Result<Option<Spelt<'a>>, String> {
        let tight = text.replace(' ', "");
        // `T[]` is an array, and so is Python's `[T]`.
        let is_array = |at: &usize| tight[at + 1..].starts_with(']') || !tight[..*at].ends_with(is_name);
        let (mut depth, mut base) = (tight.match_indices('[').map(|(at, _)| at).filter(is_array).count(), None);
        for word in text.split(|c| !is_name(c)) {
            let name = match word {
                "" | "public" | "private" | "static" | "final" | "const" | "std" | "Optional" | "None" | "void" => {
                    continue;
                }
                "List" | "list" | "ArrayList" | "vector" => {
                    depth += 1;
                    continue;
                }
                "int" | "Integer" => "int",
                "long" | "Long" | "int64_t" => "long",
                "float" | "double" | "Float" | "Double" => "double",
                "bool" | "boolean" | "Boolean" => "bool",
                "char" | "Character" => "char",
                "str" | "string" | "String" => "string",
                class => class,
            };
            if *base.get_or_insert(name) != name {
                return Err(unsupported(text));
            }
        }
        match base {
            // In C++ a pointer to anything but an object is an array of unknown length.
            Some(name) if text.contains('*') && name.starts_with(char::is_lowercase) => Err(unsupported(text)),
            Some(name) => Ok(Some(Spelt { name, depth })),
            None if depth == 0 => Ok(None),
            None => Err(unsupported(text)),
        }
    }

    /// The type, given that of its name.
    pub fn around(self, base: Type) -> Type {
        (0..self.depth).fold(base, |element, _| element.array())
    }
}

pub fn unsupported(text: &str) -> String {
    let known = "numbers, bool, char, string, the classes that the starter's comment defines, and arrays of them";
    format!("the type `{}` is not supported; the types are {known}", shorten(text.trim(), 40))
}
