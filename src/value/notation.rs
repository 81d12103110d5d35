//! LeetCode notation: JSON, read as forgivingly as stays unambiguous.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::Value;

/// How deep brackets may nest. It bounds every recursion over a value.
pub const MAX_DEPTH: usize = 64;

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Every input is written at least once, and a formatter call per element is the slow way.
        let mut text = String::new();
        self.write(&mut text, false)?;
        f.write_str(&text)
    }
}

impl FromStr for Value {
    type Err = String;

    fn from_str(text: &str) -> Result<Value, String> {
        match Value::parse_prefix(text)? {
            (value, "") => Ok(value),
            (_, rest) => Err(format!("unexpected {} after the value", quote(rest))),
        }
    }
}

impl Value {
    pub(super) fn append_to(&self, text: &mut String) {
        self.write(text, false).expect("a string takes any text");
    }

    /// As a driver is sent it: a map is the array of its keys and values in turn, so that no driver has to read braces.
    pub(super) fn to_request(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, true).expect("a string takes any text");
        text
    }

    fn write(&self, text: &mut String, is_request: bool) -> fmt::Result {
        match self {
            Value::Null => text.push_str("null"),
            Value::Break => text.push('#'),
            Value::Bool(truth) => write!(text, "{truth}")?,
            Value::Int(number) => text.push_str(itoa::Buffer::new().format(*number)),
            Value::Float(number) if number.is_nan() => text.push_str("nan"),
            Value::Float(number) => write!(text, "{number:?}")?,
            Value::Str(string) if string.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') => {
                text.extend(["\"", string, "\""]);
            }
            Value::Str(string) => text.push_str(&serde_json::to_string(string).map_err(|_| fmt::Error)?),
            Value::Array(items) => {
                text.push('[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        text.push(',');
                    }
                    item.write(text, is_request)?;
                }
                text.push(']');
            }
            Value::Map(entries) => {
                text.push(if is_request { '[' } else { '{' });
                for (index, (key, value)) in entries.iter().enumerate() {
                    if index > 0 {
                        text.push(',');
                    }
                    match key {
                        Value::Int(number) if !is_request => write!(text, "\"{number}\"")?,
                        key => key.write(text, is_request)?,
                    }
                    text.push(if is_request { ',' } else { ':' });
                    value.write(text, is_request)?;
                }
                text.push(if is_request { ']' } else { '}' });
            }
        }
        Ok(())
    }

    /// The value that was written as `text`. It has been a value before, so its depth needs no bound.
    pub(super) fn read_back(text: &str) -> Option<Value> {
        Parser { rest: text, max_depth: usize::MAX }.value(0).ok()
    }

    /// Reads the value that `text` starts with, and returns what follows it and its white space.
    pub(crate) fn parse_prefix(text: &str) -> Result<(Value, &str), String> {
        let mut parser = Parser { rest: text, max_depth: MAX_DEPTH };
        let value = parser.value(0)?;
        parser.skip_space();
        Ok((value, parser.rest))
    }
}

fn quote(rest: &str) -> String {
    match rest.lines().next() {
        Some(line) => format!("`{}`", crate::text::shorten(line, 20)),
        None => "the end of the text".to_owned(),
    }
}

struct Parser<'a> {
    rest: &'a str,
    max_depth: usize,
}

impl Parser<'_> {
    fn skip_space(&mut self) {
        if self.rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            return;
        }
        // Pages put zero-width spaces into long arrays so that they wrap.
        self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    }

    fn eat(&mut self, token: char) -> bool {
        self.skip_space();
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        if self.eat('[') {
            return self.array(depth + 1);
        }
        if self.rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return self.word();
        }
        if self.eat('{') {
            return self.map(depth + 1);
        }
        if depth > 0 && self.eat('#') {
            return Ok(Value::Break);
        }
        for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')] {
            if self.eat(open) {
                return self.string(close).map(Value::Str);
            }
        }
        self.word()
    }

    fn array(&mut self, depth: usize) -> Result<Value, String> {
        if depth > self.max_depth {
            return Err(format!("arrays nest more than {MAX_DEPTH} deep"));
        }
        let mut items = Vec::new();
        loop {
            self.plain_items(&mut items);
            if self.eat(']') {
                break;
            }
            items.push(self.value(depth)?);
            if !self.eat(',') && !self.rest.starts_with(']') {
                return Err(format!("expected `,` or `]`, found {}", quote(self.rest)));
            }
        }
        Ok(Value::Array(items))
    }

    /// Takes short integers and nulls for as long as a comma follows each. Most of a large case is just that.
    fn plain_items(&mut self, items: &mut Vec<Value>) {
        /// So many digits always fit.
        const DIGITS: usize = 18;
        let mut rest = self.rest.as_bytes();
        loop {
            if let Some(after) = rest.strip_prefix(b"null,") {
                items.push(Value::Null);
                rest = after;
                continue;
            }
            let (sign, digits) = rest.strip_prefix(b"-").map_or((1, rest), |digits| (-1, digits));
            let (mut number, mut count) = (0, 0);
            while let Some(digit @ b'0'..=b'9') = digits.get(count).filter(|_| count < DIGITS) {
                (number, count) = (number * 10 + i64::from(digit - b'0'), count + 1);
            }
            let (1.., Some((b',', after))) = (count, digits[count..].split_first()) else { break };
            items.push(Value::Int(sign * number));
            rest = after.strip_prefix(b" ").unwrap_or(after);
        }
        self.rest = &self.rest[self.rest.len() - rest.len()..];
    }

    fn map(&mut self, depth: usize) -> Result<Value, String> {
        if depth > self.max_depth {
            return Err(format!("maps nest more than {MAX_DEPTH} deep"));
        }
        let mut entries = Vec::new();
        while !self.eat('}') {
            let key = self.key(depth)?;
            if !self.eat(':') {
                return Err(format!("expected `:` after a key, found {}", quote(self.rest)));
            }
            entries.push((key, self.value(depth)?));
            if !self.eat(',') && !self.rest.starts_with('}') {
                return Err(format!("expected `,` or `}}`, found {}", quote(self.rest)));
            }
        }
        Ok(Value::Map(entries))
    }

    /// A name may go without its quotes, as in JavaScript.
    fn key(&mut self, depth: usize) -> Result<Value, String> {
        let length = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        // The number 7 would be another key than `007`.
        if word.is_empty() || word.parse::<i64>().is_ok_and(|number| number.to_string() == word) {
            return self.value(depth);
        }
        self.rest = rest;
        Ok(word.into())
    }

    fn string(&mut self, close: char) -> Result<String, String> {
        let mut text = String::new();
        loop {
            let at = self.rest.find([close, '\\']).ok_or(format!("a string lacks its closing {close}"))?;
            text.push_str(&self.rest[..at]);
            self.rest = &self.rest[at..];
            if self.next_char() == Some(close) {
                return Ok(text);
            }
            text.push(self.escape()?);
        }
    }

    fn next_char(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn escape(&mut self) -> Result<char, String> {
        Ok(match self.next_char() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some(same @ ('"' | '\'' | '\\' | '/')) => same,
            Some('u') => {
                let mut units = vec![self.code_unit()?];
                if (0xD800..0xDC00).contains(&units[0])
                    && let Some(rest) = self.rest.strip_prefix("\\u")
                {
                    self.rest = rest;
                    units.push(self.code_unit()?);
                }
                char::decode_utf16(units)
                    .next()
                    .and_then(Result::ok)
                    .ok_or("a string holds half of a surrogate pair")?
            }
            Some(other) => return Err(format!("unknown escape `\\{other}`; write a backslash as `\\\\`")),
            None => return Err("the text ends inside a string".to_owned()),
        })
    }

    fn code_unit(&mut self) -> Result<u16, String> {
        let digits = self.rest.get(..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let unit = digits
            .and_then(|digits| u16::from_str_radix(digits, 16).ok())
            .ok_or("`\\u` needs four hexadecimal digits")?;
        self.rest = &self.rest[4..];
        Ok(unit)
    }

    fn word(&mut self) -> Result<Value, String> {
        let in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '−' | '.');
        let (word, rest) = self.rest.split_at(self.rest.find(|c| !in_word(c)).unwrap_or(self.rest.len()));
        let value = match word.parse() {
            Ok(number) => Value::Int(number),
            Err(_) if word == "null" => Value::Null,
            Err(_) => match word.to_ascii_lowercase().replace('−', "-").as_str() {
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                "null" | "none" | "nil" => Value::Null,
                number => (number.parse().map(Value::Int).or_else(|_| number.parse().map(Value::Float)))
                    .map_err(|_| format!("expected a value, found {}", quote(self.rest)))?,
            },
        };
        self.rest = rest;
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn normalised(text: &str) -> String {
        text.parse::<Value>().unwrap().to_string()
    }

    #[test]
    fn typed_spellings_mean_the_same() {
        assert_eq!(normalised("[ 1,\u{a0}None , TRUE,'a', −2, “b”,]"), r#"[1,null,true,"a",-2,"b"]"#);
        assert_eq!(normalised(r#""\ud83d\ude00\n""#), "\"😀\\n\"");
        assert_eq!(normalised("[Infinity,-inf,NaN,1e3]"), "[inf,-inf,nan,1000.0]");
    }

    #[test]
    fn long_runs_of_numbers_are_read_as_single_ones_are() {
        let text = "[007, -0,-12,999999999999999999,9223372036854775807,-9223372036854775808,1.5,2e3,null,nullx]";
        assert!(text.parse::<Value>().is_err());
        let read = "[7,0,-12,999999999999999999,9223372036854775807,-9223372036854775808,1.5,2000.0,null,1]";
        assert_eq!(normalised(&text.replace("nullx", "1,")), read);
    }

    #[test]
    fn ambiguous_text_is_refused() {
        for text in ["[1 2]", "[-,1]", "1,5", "[1,,2]", "\"open", "[", "", "yes", r#""\ud83d""#, &"[".repeat(100_000)] {
            assert!(text.parse::<Value>().is_err(), "{text:.20}");
        }
    }

    fn values() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::Bool),
            any::<i64>().prop_map(Value::Int),
            any::<f64>().prop_map(Value::Float),
            prop::collection::vec(any::<char>(), 0..8).prop_map(|chars| Value::Str(chars.into_iter().collect())),
        ];
        leaf.prop_recursive(4, 32, 6, |inner| prop::collection::vec(inner, 0..6).prop_map(Value::Array))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_value_round_trips(value in values()) {
            prop_assert_eq!(value.to_string().parse::<Value>(), Ok(value));
        }

        #[test]
        fn any_text_is_refused_or_read_stably(text in r#"[\[\]"'\\u0-9a-f,. é−“”-]{0,12}"#) {
            if let Ok(value) = text.parse::<Value>() {
                prop_assert_eq!(normalised(&value.to_string()), value.to_string());
            }
        }
    }
}
