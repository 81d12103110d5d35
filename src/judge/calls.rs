//! The call at which a design class went wrong, and the calls that led up to it.

use crate::outcome::{CallRecord, FailedCall};
use crate::text::shorten;
use crate::value::{Class, Reading, Value};

/// How many of the calls just before the failing one are kept.
const JUST_BEFORE: usize = 6;
/// How many still earlier calls with the same first argument are kept. With a key, they decide its result.
const RELATED: usize = 2;
/// The most characters of a call's arguments, and of its result.
const LONGEST: usize = 60;

/// The call with this index in a case's `arguments`. `results` are the submission's, if it gave any.
pub fn failed_at(index: usize, arguments: &[Value], results: Option<&Value>) -> Option<FailedCall> {
    let [Value::Array(names), Value::Array(lists)] = arguments else { return None };
    let results = results.and_then(Value::as_array).unwrap_or_default();
    let record = |at: usize| {
        let given: Vec<_> = lists.get(at)?.as_array()?.iter().map(Value::to_string).collect();
        let returned = results.get(at).filter(|result| at == index || **result != Value::Null);
        Some(CallRecord {
            index: at,
            method: names.get(at)?.as_str()?.to_owned(),
            arguments: shorten(&given.join(", "), LONGEST).into_owned(),
            returned: returned.map(|result| shorten(&result.to_string(), LONGEST).into_owned()),
        })
    };
    let call = record(index)?;
    let key = |at: usize| lists[at].as_array()?.first();
    let recent = index.saturating_sub(JUST_BEFORE);
    let related = (1..recent).rev().filter(|at| key(*at).is_some() && key(*at) == key(index)).take(RELATED);
    let mut earlier: Vec<_> = related.chain(recent..index).chain((recent > 0).then_some(0)).collect();
    earlier.sort_unstable();
    Some(FailedCall { call, earlier: earlier.into_iter().filter_map(record).collect() })
}

/// The first call whose result is not of its method's type.
pub fn first_ill_typed(class: &Class, arguments: &[Value], results: &Value) -> Option<usize> {
    let is_ill_typed = |(name, result): (&Value, &Value)| match name.as_str().and_then(|name| class.method(name)) {
        Some(method) if let Some(ty) = &method.returns => ty.conform(result.clone(), Reading::Returned).is_err(),
        _ => *result != Value::Null,
    };
    arguments.first()?.as_array()?.iter().zip(results.as_array()?).position(is_ill_typed)
}
