//! Reads a signature from LeetCode's starter code in Python, Java or C++.

use crate::text::shorten;
use crate::value::{Class, Function, Method, Param, Returns, Signature, Type};

const HOW: &str = "give a starter line such as `def twoSum(self, nums: List[int], target: int) -> List[int]:` \
                   or `public int[] twoSum(int[] nums, int target)`";

/// Reads one function's first line, or a whole starter. A class with a constructor is a design class.
///
/// A `void` function changes its first array, tree or list in place.
pub fn parse_signature(text: &str) -> Result<Signature, String> {
    let code = without_comments(text);
    let words: Vec<_> = code.split(|c| !is_name(c)).filter(|word| !word.is_empty()).collect();
    let class = words.windows(2).rev().find(|pair| pair[0] == "class").map(|pair| pair[1]);
    let mut methods = declarations(&code)?;
    let constructor = methods.iter().position(|method| method.name == "__init__" || Some(&*method.name) == class);
    match (class, constructor) {
        (Some(name), Some(at)) if methods.len() > 1 => {
            let constructor = methods.remove(at).params;
            Ok(Signature::Class(Class { name: name.to_owned(), constructor, methods }))
        }
        (None, Some(_)) => Err("a design class needs its `class` line too".to_owned()),
        _ => match <[Method; 1]>::try_from(methods) {
            Ok([method]) if constructor.is_none() => function(method).map(Signature::Function),
            Err(several) if several.len() > 1 => {
                Err("there are several functions and no constructor; give one".to_owned())
            }
            _ => Err(format!("there is no function here; {HOW}")),
        },
    }
}

fn function(Method { name, params, returns }: Method) -> Result<Function, String> {
    let changeable = params.iter().position(|param| matches!(param.ty, Type::Array(_) | Type::Tree | Type::List));
    let returns = returns.map(Returns::Value).or(changeable.map(Returns::InPlace));
    let returns =
        returns.ok_or_else(|| format!("`{name}` returns nothing, and has no array, tree or list to change"))?;
    Ok(Function::new(&name, params, returns))
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Starters define `TreeNode` and show their use in comments, which hold signatures too.
fn without_comments(text: &str) -> String {
    let comments = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("//", "\n"), ("#", "\n")];
    let (mut code, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        if let Some((open, close)) = comments.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
            code.push('\n');
        } else {
            rest = &rest[c.len_utf8()..];
            code.push(c);
        }
    }
    code
}

/// Everything that is followed by parentheses, which in a starter is only declarations.
fn declarations(code: &str) -> Result<Vec<Method>, String> {
    let (mut methods, mut rest) = (Vec::new(), code);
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
        let is_python = last_word == "def" || after.trim_start().starts_with("->");
        let (params, returns) = if is_python { python(name, params, after) } else { java(lead, params) }?;
        methods.push(Method { name: name.to_owned(), params, returns });
    }
    Ok(methods)
}

/// Splits off the name that `text` ends with.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_at(text.trim_end_matches(is_name).len())
}

/// The parts of a parameter list.
fn listed(params: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |c: char| {
        depth += i32::from(matches!(c, '[' | '<')) - i32::from(matches!(c, ']' | '>'));
        c == ',' && depth == 0
    };
    params.split(separates).map(str::trim).filter(|part| !part.is_empty())
}

fn python(name: &str, params: &str, after: &str) -> Result<(Vec<Param>, Option<Type>), String> {
    let param = |part: &str| {
        let (name, ty) =
            part.split_once(':').ok_or_else(|| format!("`{part}` has no type; use the Python3 starter"))?;
        typed(name.trim(), ty.split('=').next().unwrap_or(ty))
    };
    let params = listed(params).filter(|part| *part != "self").map(param).collect::<Result<_, _>>()?;
    match after.trim_start().strip_prefix("->") {
        Some(rest) => Ok((params, result(rest.split([':', '\n']).next().unwrap_or(rest))?)),
        None if name == "__init__" => Ok((params, None)),
        None => Err(format!("`{name}` has no result type; add one such as `-> int`")),
    }
}

/// Java, or C++, which declares things in the same order.
fn java(lead: &str, params: &str) -> Result<(Vec<Param>, Option<Type>), String> {
    let param = |part: &str| {
        let bare = part.trim_end_matches(['[', ']', ' ']);
        let (ty, name) = split_name(bare);
        if ty.is_empty() {
            return Err(format!("`{part}` needs a type and a name; {HOW}"));
        }
        typed(name, &format!("{ty}{}", &part[bare.len()..]))
    };
    Ok((listed(params).map(param).collect::<Result<_, _>>()?, result(lead)?))
}

fn typed(name: &str, ty: &str) -> Result<Param, String> {
    if !name.starts_with(|c: char| !c.is_ascii_digit()) || !name.chars().all(is_name) {
        return Err(format!("`{name}` is not a parameter's name"));
    }
    Ok(Param::new(name, result(ty)?.ok_or_else(|| format!("`{name}` has no type"))?))
}

/// The type that `text` names, or `None` for nothing. Every array or list around one base type is
/// an array, so it is enough to count them.
fn result(text: &str) -> Result<Option<Type>, String> {
    let unknown = || {
        let known = "numbers, bool, char, string, TreeNode, ListNode and arrays of them";
        format!("the type `{}` is not supported; the types are {known}", shorten(text.trim(), 40))
    };
    let (mut depth, mut base) = (text.replace(' ', "").matches("[]").count(), None);
    for word in text.split(|c| !is_name(c)) {
        let name = match word {
            "" | "public" | "private" | "static" | "final" | "const" | "std" | "Optional" | "None" | "void" => continue,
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
            "TreeNode" | "ListNode" => word,
            _ => return Err(unknown()),
        };
        if *base.get_or_insert(name) != name {
            return Err(unknown());
        }
    }
    match base {
        // In C++ a pointer to anything but a node is an array of unknown length.
        Some(name) if text.contains('*') && !name.ends_with("Node") => Err(unknown()),
        Some(name) => format!("{name}{}", "[]".repeat(depth)).parse().map(Some),
        None if depth == 0 => Ok(None),
        None => Err(unknown()),
    }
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
            assert_eq!(parse_signature(starter), Ok(Signature::Function(walk.clone())), "{starter}");
        }
    }

    #[test]
    fn a_void_function_changes_its_first_container() {
        let Ok(Signature::Function(turn)) = parse_signature("public void turn(int k, int[] nums)") else { panic!() };
        assert_eq!(turn.returns, Returns::InPlace(1));
    }

    #[test]
    fn a_constructor_makes_a_design_class() {
        let python =
            "class Box:\n def __init__(self, size: int):\n def put(self, key: int) -> None:\n def top(self) -> int:";
        let java = "class Box { public Box(int size) {} public void put(int key) {} public int top() {} }";
        let Ok(Signature::Class(class)) = parse_signature(python) else { panic!() };
        assert_eq!(
            (class.constructor.len(), &class.methods[0].returns, &class.methods[1].returns),
            (1, &None, &Some(Type::Int))
        );
        assert_eq!(parse_signature(java), Ok(Signature::Class(class)));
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
            assert!(parse_signature(text).unwrap_err().contains(message), "{text}");
        }
    }
}
