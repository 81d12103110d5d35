//! Reads a signature from LeetCode's starter code in Python, Java or C++.

use super::declaration::{Declaration, HOW};
use super::definitions::Definitions;
use super::spelling::{Spelt, is_name, split_name};
use crate::value::{Class, Function, Method, Param, Returns, Role, RoundTrip, Signature, Supplied, Type};

/// Reads one function's first line, or a whole starter. A class with a constructor is a design class,
/// and one with two methods that undo each other is a round trip.
///
/// A `void` function changes its first array, tree or list in place.
pub fn parse(text: &str) -> Result<Signature, String> {
    let code = without_comments(text);
    let start = start_of_solution(&code);
    let words: Vec<_> = code[start..].split(|c| !is_name(c)).filter(|word| !word.is_empty()).collect();
    let word_after = |keyword| words.windows(2).find(|pair| pair[0] == keyword).map(|pair| pair[1]);
    let (class, definitions) = (word_after("class"), Definitions::read(&text[..start]));
    let mut declared = declarations(&code[start..], &text[start..])?;
    let constructor = declared.iter().position(|method| method.name == "__init__" || Some(method.name) == class);
    let constructor = constructor.map(|at| declared.remove(at));
    match (class, &constructor, &declared[..]) {
        (None, Some(_), _) => return Err("a design class needs its `class` line too".to_owned()),
        (_, _, []) => return Err(format!("there is no function here; {HOW}")),
        (_, None, [only]) => return function(only, word_after("extends"), &definitions).map(Signature::Function),
        _ => {}
    }
    let method = |declared: &Declaration| {
        for (_, ty) in &declared.params {
            if let Some((class, _)) = interface(ty, &definitions)? {
                return Err(format!("a `{class}` can be supplied only to a function, and not to a class"));
            }
        }
        definitions.method(declared)
    };
    let methods: Vec<_> = declared.iter().map(method).collect::<Result<_, _>>()?;
    let constructor = constructor.as_ref().map(method).transpose()?.map(|method| method.params);
    match (round_trip(class.unwrap_or("Codec"), constructor.as_deref(), &methods), class, constructor) {
        (Some(function), ..) => Ok(Signature::Function(function)),
        (None, Some(name), Some(constructor)) => {
            Ok(Signature::Class(Class { name: name.to_owned(), constructor, methods }))
        }
        _ => Err("there are several functions and no constructor; give one".to_owned()),
    }
}

/// The class that `ty` names and its methods, if the starter defines it as an interface.
fn interface<'a>(ty: &'a str, definitions: &Definitions) -> Result<Option<(&'a str, Vec<Method>)>, String> {
    let Some(Spelt { name, depth: 0 }) = Spelt::read(ty)? else { return Ok(None) };
    Ok(definitions.interface(name)?.map(|methods| (name, methods)))
}

fn function(declared: &Declaration, base: Option<&str>, definitions: &Definitions) -> Result<Function, String> {
    let (mut params, mut functions) = (Vec::new(), definitions.functions()?);
    if let Some(base) = base.filter(|_| functions.is_empty()) {
        return Err(format!(
            "what `{base}` offers is not declared; give the whole starter, with its comment on the API"
        ));
    }
    for (name, ty) in &declared.params {
        params.push(match interface(ty, definitions)? {
            Some((class, methods)) => {
                functions.extend(methods);
                // The examples show what stands behind the object.
                Param { role: Role::Supplies(class.to_owned()), ..Param::new(name, Type::Int) }
            }
            None => definitions.param(name, ty)?,
        });
    }
    let changeable = params.iter().position(|param| matches!(param.ty, Type::Array(_)) || param.ty.node().is_some());
    let returns = match (definitions.ty(declared.result)?, changeable) {
        (Some(ty), _) => Returns::Value(ty),
        (None, _) if !functions.is_empty() => Returns::Supplied(Type::String),
        (None, Some(index)) => Returns::InPlace(index),
        (None, None) => {
            return Err(format!("`{}` returns nothing, and has no array, tree or list to change", declared.name));
        }
    };
    let supplied =
        (!functions.is_empty()).then(|| Supplied { class: base.map(str::to_owned), functions, max_calls: None });
    Ok(Function { supplied, ..Function::new(declared.name, params, returns) })
}

/// With a constructor, only their names tell two such methods from a design class's.
fn round_trip(class: &str, constructor: Option<&[Param]>, methods: &[Method]) -> Option<Function> {
    let [there, back] = methods else { return None };
    let ([given], [carried]) = (&there.params[..], &back.params[..]) else { return None };
    let is_inverse = there.returns.as_ref() == Some(&carried.ty) && back.returns.as_ref() == Some(&given.ty);
    let is_codec = constructor.is_none_or(|params| params.is_empty() && back.name == way_back(&there.name));
    let trip = RoundTrip {
        class: class.to_owned(),
        back: back.name.clone(),
        through: carried.ty.clone(),
        shares_state: false,
    };
    let function = Function::new(&there.name, vec![given.clone()], Returns::Value(given.ty.clone()));
    (is_inverse && is_codec).then_some(Function { round_trip: Some(trip), ..function })
}

/// The usual name of what undoes the function called `there`.
pub fn way_back(there: &str) -> String {
    format!("de{}", there.strip_prefix("en").unwrap_or(there))
}

/// `text` with spaces in place of its comments, so that all else stays where it was.
fn without_comments(text: &str) -> String {
    let comments = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("//", "\n"), ("#", "\n")];
    let (mut code, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        if let Some((open, close)) = comments.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let after = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
            code += &" ".repeat(rest.len() - after.len() - 1);
            code.push('\n');
            rest = after;
        } else {
            rest = &rest[c.len_utf8()..];
            code.push(c);
        }
    }
    code
}

/// Where the last class starts, or else the line of the first function.
fn start_of_solution(code: &str) -> usize {
    let is_word =
        |at: &usize| !code[..*at].ends_with(is_name) && code[at + "class".len()..].starts_with(char::is_whitespace);
    let class = code.rmatch_indices("class").map(|(at, _)| at).find(is_word);
    class.unwrap_or_else(|| code[..code.find('(').unwrap_or(0)].rfind('\n').map_or(0, |at| at + 1))
}

/// Everything in `code` that is followed by parentheses, which in a starter is only declarations. `text` has its comments.
fn declarations<'a>(code: &'a str, text: &'a str) -> Result<Vec<Declaration<'a>>, String> {
    let (mut declared, mut rest) = (Vec::new(), code);
    while let Some((before, inside)) = rest.split_once('(') {
        let (params, after) = inside.split_once(')').ok_or_else(|| format!("a `)` is missing; {HOW}"))?;
        rest = after;
        let (lead, name) = split_name(before.rsplit(['\n', '{', '}', ';']).next().unwrap_or_default());
        let last_word = split_name(lead).1;
        if last_word == "class" {
            continue;
        }
        if !name.starts_with(|c: char| !c.is_ascii_digit()) {
            return Err(format!("a function lacks its name; {HOW}"));
        }
        declared.push(if last_word == "def" || after.trim_start().starts_with("->") {
            let start = code.len() - after.len();
            Declaration::python(name, params, &text[start..start + after.find('(').unwrap_or(after.len())])?
        } else {
            Declaration::java(name, params, lead)?
        });
    }
    Ok(declared)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_java_and_cpp_starters_agree() {
        let starters = [
            "# class TreeNode:\n#     def __init__(self, val=0):\nclass Solution(object):\n    def walk(self, root: \
             Optional[TreeNode], words: List[List[str]],\n k: float) -> list['ListNode | None']:\n",
            "/** TreeNode(int val) {} */\nclass Solution {\n public ListNode[] walk(TreeNode root, List<String> words[], double k) {\n}\n}",
            "class Solution {\npublic:\n vector<ListNode*> walk(TreeNode* root, const vector<vector<string>>& words, double k) {}\n};",
        ];
        let params = [("root", Type::Tree), ("words", Type::String.array().array()), ("k", Type::Double)];
        let params = params.map(|(name, ty)| Param::new(name, ty)).to_vec();
        let walk = Function::new("walk", params, Returns::Value(Type::List.array()));
        for starter in starters {
            assert_eq!(parse(starter), Ok(Signature::Function(walk.clone())), "{starter}");
        }
    }

    #[test]
    fn a_void_function_changes_its_first_container() {
        let Ok(Signature::Function(turn)) = parse("public void turn(int k, int[] nums)") else { panic!() };
        assert_eq!(turn.returns, Returns::InPlace(1));
    }

    #[test]
    fn a_constructor_makes_a_design_class() {
        let python =
            "class Box:\n def __init__(self, size: int):\n def put(self, key: int) -> None:\n def top(self) -> int:";
        let java = "class Box { public Box(int size) {} public void put(int key) {} public int top() {} }";
        let Ok(Signature::Class(class)) = parse(python) else { panic!() };
        assert_eq!(
            (class.constructor.len(), &class.methods[0].returns, &class.methods[1].returns),
            (1, &None, &Some(Type::Int))
        );
        assert_eq!(parse(java), Ok(Signature::Class(class)));
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        for (text, message) in [
            ("def f(self, nums):", "`nums` has no type"),
            ("def f(self, a: int):", "no result type"),
            ("int f(Map<String, Integer> a)", "`Map<String, Integer>` is not supported"),
            ("int f(int* a)", "not supported"),
            ("void f(int a)", "returns nothing"),
            ("twoSum", "no function"),
        ] {
            assert!(parse(text).unwrap_err().contains(message), "{text}");
        }
    }
}
