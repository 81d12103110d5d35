//! Inputs as people paste them from a problem page.

use super::{Reading, Signature, Type, Value};
use crate::text::{nearest, shorten};

/// One example, in canonical form.
#[derive(Debug, Clone, PartialEq)]
pub struct Pasted {
    pub arguments: Vec<Value>,
    /// What followed `Output:`.
    pub output: Option<Value>,
}

/// Reads `root = [1,2,3], n = 3` or one argument a line, with or without `Input` and `Output`
/// labels. An explanation after the output is ignored.
pub fn parse(text: &str, signature: &Signature) -> Result<Pasted, String> {
    let text = skip_heading(text);
    let text = after_label(text, "input").unwrap_or(text);
    let (input, output) = split_at_label(text, "Output");
    let arguments = signature.conform_arguments(arguments(input, signature)?)?;
    let output = output.map(|text| answer(text, signature, &arguments).map_err(|why| format!("the output: {why}")));
    Ok(Pasted { output: output.transpose()?, arguments })
}

/// The input and output of a standard-input example. Unless the first line is an `Input` label,
/// all of `text` is the input.
pub fn split_plain(text: &str) -> (&str, Option<&str>) {
    let labelled = |line: &str, label| {
        let rest = after_label(line, label)?;
        let label_end = line.len() - rest.len();
        (rest.trim().is_empty() || line[..label_end].contains(':')).then(|| line.len() - rest.trim_start().len())
    };
    let body = skip_heading(text).trim_start();
    let Some(start) = body.split_inclusive('\n').next().and_then(|line| labelled(line, "input")) else {
        return (text, None);
    };
    let mut offset = start;
    for line in body[start..].split_inclusive('\n') {
        if let Some(label_end) = labelled(line, "output") {
            return (&body[start..offset], Some(&body[offset + label_end..]));
        }
        offset += line.len();
    }
    (&body[start..], None)
}

/// What pages and Markdown put around a label.
fn is_decoration(c: char) -> bool {
    c.is_whitespace() || matches!(c, '$' | '›' | '>' | '*' | '`' | '\u{200B}' | '\u{FEFF}')
}

/// Drops a first line such as `Example 2:`.
fn skip_heading(text: &str) -> &str {
    let Some(rest) = after_label(text, "example") else { return text };
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || is_decoration(c));
    if after_label(rest, "input").is_some() { rest } else { text }
}

/// What follows `label`, if `text` starts with it and it is not the start of a parameter's name.
fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let text = text.trim_start_matches(is_decoration);
    let (head, rest) = text.split_at_checked(label.len()).filter(|(head, _)| head.eq_ignore_ascii_case(label))?;
    if let Some(rest) = rest.trim_start_matches([' ', '*']).strip_prefix([':', '：']) {
        return Some(rest.strip_prefix("**").unwrap_or(rest));
    }
    // Pages lose the colon and glue the label to a name, as in `Inputroot = `. Theirs has a capital.
    let alone = rest.lines().next().is_none_or(|line| line.chars().all(is_decoration));
    let capital = head.starts_with(char::is_uppercase) && !rest.trim_start().starts_with('=');
    (alone || capital).then(|| rest.strip_prefix("**").unwrap_or(rest))
}

/// Splits at the first `label` outside quotes.
fn split_at_label<'a>(text: &'a str, label: &str) -> (&'a str, Option<&'a str>) {
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        if starts_quoted(rest)
            && let Ok((_, after)) = Value::parse_prefix(rest)
        {
            rest = after;
            continue;
        }
        if label.starts_with(c.to_ascii_uppercase())
            && named(rest).is_none()
            && let Some(after) = after_label(rest, label)
        {
            return (text[..text.len() - rest.len()].trim_end_matches(is_decoration), Some(after));
        }
        // Most of a long input is numbers, in which neither a label nor a string can start.
        let numbers = rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b',')).count();
        rest = &rest[numbers.max(c.len_utf8())..];
    }
    (text, None)
}

fn starts_quoted(text: &str) -> bool {
    text.starts_with(['"', '\'', '“', '‘'])
}

/// The name and the rest, if `text` starts with `name =`.
fn named(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let rest = rest.trim_start().strip_prefix('=')?;
    name.starts_with(|c: char| !c.is_ascii_digit()).then_some((name, rest))
}

/// The position of the argument called `name`.
pub fn position(names: &[&str], name: &str) -> Result<usize, String> {
    let exact = names.iter().position(|known| *known == name);
    exact.or_else(|| names.iter().position(|known| known.eq_ignore_ascii_case(name))).ok_or_else(|| {
        let name = shorten(name, 40);
        match nearest(&name, names.iter().copied()) {
            Some(near) => format!("there is no parameter `{name}`; did you mean `{near}`?"),
            None => format!("there is no parameter `{name}`; the parameters are {}", names.join(", ")),
        }
    })
}

/// The arguments, once every one of `names` has a value.
pub fn all_given(names: &[&str], slots: Vec<Option<Value>>) -> Result<Vec<Value>, String> {
    let absent: Vec<_> = names.iter().zip(&slots).filter(|(_, slot)| slot.is_none()).map(|(name, _)| *name).collect();
    if absent.is_empty() {
        return Ok(slots.into_iter().flatten().collect());
    }
    Err(format!("no value for `{}`; the parameters are {}", absent.join("`, `"), names.join(", ")))
}

fn arguments(text: &str, signature: &Signature) -> Result<Vec<Value>, String> {
    let names = signature.argument_names();
    let mut slots = vec![None; names.len()];
    let (mut rest, mut next) = (text, 0);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '`' | '\u{200B}'));
        if rest.is_empty() {
            return all_given(&names, slots);
        }
        if let Some((name, after)) = named(rest) {
            (next, rest) = (position(&names, name)?, after.trim_start());
        }
        let Some(slot) = slots.get_mut(next) else {
            let line = shorten(rest.lines().next().unwrap_or_default(), 30);
            return Err(format!(
                "unexpected `{line}` after the last argument; the parameters are {}",
                names.join(", ")
            ));
        };
        let textual =
            matches!(signature, Signature::Function(f) if matches!(f.params[next].ty, Type::String | Type::Char));
        let (value, after) = if textual && !starts_quoted(rest) {
            unquoted(rest, &names)
        } else {
            Value::parse_prefix(rest).map_err(|why| format!("`{}`: {why}", names[next]))?
        };
        if slot.replace(value).is_some() {
            return Err(format!("`{}` is given twice", names[next]));
        }
        (rest, next) = (after, next + 1);
    }
}

/// A string whose quotes a shell has eaten. It ends with its line, or before the next argument.
fn unquoted<'a>(text: &'a str, names: &[&str]) -> (Value, &'a str) {
    let line = text.lines().next().unwrap_or_default();
    let starts_argument =
        |at: &usize| named(line[at + 1..].trim_start()).is_some_and(|(name, _)| names.contains(&name));
    let end = line.match_indices(',').map(|(at, _)| at).find(starts_argument).unwrap_or(line.len());
    (Value::from(line[..end].trim_end()), &text[end..])
}

fn answer(text: &str, signature: &Signature, arguments: &[Value]) -> Result<Value, String> {
    let another = |line: &str| after_label(line, "input").is_some() && line.contains(['=', ':']);
    if text.lines().skip(1).any(another) {
        return Err("a second example follows; give one at a time".to_owned());
    }
    let text = split_at_label(text, "Explanation").0.trim_matches(|c: char| c.is_whitespace() || c == '`');
    // An array may span lines; what follows on later lines is prose.
    let value_end = Value::parse_prefix(text).map_or(0, |(_, rest)| text[..text.len() - rest.len()].trim_end().len());
    let line_end = text[value_end..].find('\n').map_or(text.len(), |at| value_end + at);
    let text = text[..line_end].trim_end();
    if starts_quoted(text) {
        // Otherwise `"a" or "b"` would pass for one string without its quotes.
        text.parse::<Value>()?;
    }
    signature.read_answer(arguments, text, Reading::Typed)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::value::{Function, Param, Returns};

    fn read(params: &[(&str, Type)], text: &str) -> Result<String, String> {
        let params = params.iter().map(|(name, ty)| Param { name: (*name).to_owned(), ty: ty.clone() }).collect();
        let function = Function { name: "f".to_owned(), params, returns: Returns::Value(Type::Bool) };
        let Pasted { arguments, output } = parse(text, &Signature::Function(function))?;
        Ok(format!("{} {}", Value::Array(arguments), output.unwrap_or(Value::Null)))
    }

    const TREE: &[(&str, Type)] = &[("root", Type::Tree), ("n", Type::Int)];
    const WORDS: &[(&str, Type)] = &[("input", Type::String), ("maxOutput", Type::Int)];

    #[test]
    fn every_way_to_paste_an_example_means_the_same() {
        for text in [
            "Input: root = [1,null,2], n = 2\nOutput: true\nExplanation: it's the Output.",
            "Example 1:\n\nInputroot = [1,null,2], n = 2\nOutputtrue",
            "Inputroot = [1,null,2], n = 2OutputtrueExplanationBlue wins",
            "$ Input: root = [1, None,\u{a0}2, null], n = 2\n› Output: True",
            "**Input:** `n = 2, root = [1,null,2]`\n**Output:** `true`",
            "Input\nroot =\n[1,null,2]\nn =\n2\nOutput\ntrue\n\nBlue wins.",
            "[1,null,2]\n2\noutput: true",
        ] {
            assert_eq!(read(TREE, text).as_deref(), Ok("[[1,null,2],2] true"), "{text}");
        }
    }

    #[test]
    fn labels_inside_strings_and_names_are_no_labels() {
        assert_eq!(read(WORDS, r#"input = "Output: 1", maxOutput = 2"#).unwrap(), r#"["Output: 1",2] null"#);
        assert_eq!(read(WORDS, "Inputinput = a, b, maxOutput = 2").unwrap(), r#"["a, b",2] null"#);
    }

    #[test]
    fn slips_are_named() {
        for (text, message) in [
            ("rot = [1], n = 1", "did you mean `root`"),
            ("root = [1]", "no value for `n`"),
            ("root = [1], n = 1, n = 2", "`n` is given twice"),
            ("root = [1], n = 1,000", "unexpected `000`"),
            ("[1]\n1\nOutput: true or false", "the output: unexpected `or false`"),
            ("[1]\n1\nOutput: true\nInput: root = [2], n = 1", "a second example"),
        ] {
            let why = read(TREE, text).unwrap_err();
            assert!(why.contains(message), "{text}: {why}");
        }
    }

    #[test]
    fn a_string_output_is_quoted_whole_or_not_at_all() {
        let f = Signature::Function(Function {
            name: "f".to_owned(),
            params: vec![],
            returns: Returns::Value(Type::String),
        });
        assert_eq!(parse("Output: a or b", &f).unwrap().output, Some("a or b".into()));
        assert!(parse(r#"Output: "a" or "b""#, &f).is_err());
    }

    #[test]
    fn plain_text_is_split_only_under_labels() {
        assert_eq!(split_plain("Input\n 1 2\nOutput\n3\n"), (" 1 2\n", Some("3\n")));
        assert_eq!(split_plain("Input: 1 2\nOutput: 3"), ("1 2\n", Some("3")));
        assert_eq!(split_plain("Inputs\nOutput\n"), ("Inputs\nOutput\n", None));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_string_survives_a_paste_whatever_it_holds(text in "(Input|Output|Explanation|[:=,\"'“›é\n\\\\ 1]){0,10}") {
            let quoted = Value::Str(text.clone());
            let pasted = format!("Input: input = {quoted}, maxOutput = 1\nOutput: false");
            prop_assert_eq!(read(WORDS, &pasted), Ok(format!("[{quoted},1] false")));
            // Unquoted it may be refused, but must not panic.
            let _ = (read(WORDS, &text), split_plain(&text));
        }
    }
}
