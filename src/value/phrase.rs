//! Answers that problem pages put into words, such as `no cycle` or `2, nums = [1,2,_]`.

use super::{Function, Returns, Role, Value};
use crate::text::shorten;

impl Function {
    /// The answer to `arguments` that `text` stands for. Its type is still to be checked.
    pub(super) fn read_phrase(&self, arguments: &[Value], text: &str) -> Result<Value, String> {
        if let Returns::Length(index) = self.returns {
            return kept_elements(text, &self.params[index].name);
        }
        let words = text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if matches!(&words[..], "no cycle" | "no intersection") || text.parse() == Ok(Value::Null) {
            return Ok(Value::Null);
        }
        if let Returns::Position(_) = self.returns {
            if let Some(index) = words.strip_prefix("tail connects to node index") {
                return index.parse();
            }
            if let Some(value) = words.strip_prefix("intersected at") {
                return self.meeting_place(arguments, &value.trim_matches([' ', '\'', '"', '‘', '’']).parse()?);
            }
        }
        Ok(Value::from(text))
    }

    /// The position in the first list of a node with `value`: where the shared tail starts, if that node has it.
    fn meeting_place(&self, arguments: &[Value], value: &Value) -> Result<Value, String> {
        let list = self.params.iter().position(|param| Some(&param.ty) == self.result_type()).unwrap_or_default();
        let values = arguments.get(list).and_then(Value::as_array).unwrap_or_default();
        let skip = self.params.iter().position(|param| param.role == Role::SharedTailOf(list));
        let start = skip.and_then(|skip| usize::try_from(arguments.get(skip)?.as_int()?).ok());
        let place = start.filter(|start| values.get(*start) == Some(value));
        match place.or_else(|| values.iter().position(|known| known == value)) {
            Some(place) => Ok(Value::Int(place as i64)),
            None => Err(format!("no node of `{}` has the value {value}", self.params[list].name)),
        }
    }
}

/// The array in `text` without the `_` at its end. A number before it must be its length.
fn kept_elements(text: &str, name: &str) -> Result<Value, String> {
    let Some((before, array)) = text.find('[').map(|at| text.split_at(at)) else {
        let text = shorten(text, 40);
        return Err(format!(
            "the elements that are kept count too; write them as in `2, {name} = [1,2,_]`, not `{text}`"
        ));
    };
    let kept: Value = match array.trim_end_matches('.').strip_suffix(']') {
        Some(open) => {
            format!("{}]", open.trim_end_matches(|c: char| c.is_whitespace() || c == '_' || c == ',')).parse()?
        }
        None => array.parse()?,
    };
    let count = kept.as_array().unwrap_or_default().len();
    let stated = before.split(|c: char| !c.is_ascii_alphanumeric()).find_map(|word| word.parse::<usize>().ok());
    match stated {
        Some(length) if length != count => Err(format!("the length is {length}, but {count} elements are kept")),
        _ => Ok(kept),
    }
}
