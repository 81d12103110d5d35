//! The first line of a function, in Python or in Java and C++, which declare things in the same order.

use super::spelling::{is_name, listed, split_name};

pub const HOW: &str = "give a starter line such as `def twoSum(self, nums: List[int], target: int) -> List[int]:` \
                       or `public int[] twoSum(int[] nums, int target)`";

/// A function whose types are still text.
#[derive(Debug)]
pub struct Declaration<'a> {
    pub name: &'a str,
    /// Each one's name and type.
    pub params: Vec<(&'a str, String)>,
    pub result: &'a str,
}

impl<'a> Declaration<'a> {
    /// `after` follows the parameters, up to the next function. Older starters state types there, in a docstring.
    pub fn python(name: &'a str, params: &'a str, after: &'a str) -> Result<Declaration<'a>, String> {
        let documented = |tag: &str| Some(first_type(after.split_once(tag)?.1.trim_start_matches([':', ' '])));
        let mut typed = Vec::new();
        for part in listed(params).filter(|part| *part != "self") {
            let part = part.split('=').next().unwrap_or(part).trim();
            let (name, ty) = part
                .split_once(':')
                .or_else(|| Some((part, documented(&format!(":type {part}:"))?)))
                .ok_or_else(|| {
                    format!("`{part}` has no type in `{name}`; use the Python3 starter, or add one as in `{part}: int`")
                })?;
            typed.push((checked(name.trim())?, ty.to_owned()));
        }
        let annotated = after.trim_start().strip_prefix("->").and_then(|rest| rest.split([':', '\n']).next());
        let result = annotated.or_else(|| documented(":rtype")).or((name == "__init__").then_some(""));
        let result =
            result.ok_or_else(|| format!("`{name}` has no result type; add one such as `-> int` or `-> None`"))?;
        Ok(Declaration { name, params: typed, result })
    }

    /// `result` is what stands before the name.
    pub fn java(name: &'a str, params: &'a str, result: &'a str) -> Result<Declaration<'a>, String> {
        Ok(Declaration { name, params: listed(params).map(variable).collect::<Result<_, _>>()?, result })
    }
}

/// The name and the type in `int[] nums` or `int nums[]`.
pub fn variable(text: &str) -> Result<(&str, String), String> {
    let bare = text.trim_end_matches(['[', ']', ' ']);
    let (ty, name) = split_name(bare);
    if ty.is_empty() {
        return Err(format!("`{text}` needs a type and a name; {HOW}"));
    }
    Ok((checked(name)?, format!("{ty}{}", &text[bare.len()..])))
}

fn checked(name: &str) -> Result<&str, String> {
    let is_sound = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_name);
    if is_sound { Ok(name) } else { Err(format!("`{name}` is not a parameter's name")) }
}

/// Prose may follow, as in `:rtype: None Do not return anything`.
fn first_type(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}
