//! The calls that a design class does not allow while it is empty.
//!
//! Dropping each call on which the reference throws costs a run, and for Java a restart, so it cannot serve for
//! thousands of calls. Nor need a reference throw at all. So a few runs find out what each method does to the number
//! of things held, and calls are left out by counting.

use crate::inputs::{Domain, Random, Spread};
use crate::problem::{Fault, Ground, Panel, Stock, Toolbox};
use crate::value::{Input, Signature, Value};

/// A call's name and its arguments.
type Call = (Value, Value);

/// Empty unless the rules or the reference tell of a method that needs something to be there.
pub fn learn(panel: &mut Panel, domain: &Domain, random: &mut Random) -> Result<Stock, Fault> {
    let Signature::Class(class) = domain.signature() else { return Ok(Stock::default()) };
    let mut drawn: Vec<Call> = Vec::new();
    for arguments in (0..4).filter_map(|_| domain.draw_in(random, 40, Spread::Within(20))) {
        let list = |index: usize| arguments.get(index).and_then(Value::as_array).unwrap_or_default().iter().cloned();
        drawn.extend(list(0).zip(list(1)));
    }
    let examples = |name: &str| drawn.iter().filter(|call| call.0.as_str() == Some(name)).collect::<Vec<_>>();
    let Some(made) = drawn.first() else { return Ok(Stock::default()) };
    let methods = class.methods.iter().filter_map(|method| Some((method, *examples(&method.name).first()?)));
    let guarded = domain.guarded_methods();
    let (mut needy, mut others) = (Vec::new(), Vec::new());
    for (method, call) in methods {
        let is_needy = guarded.contains(&method.name) || run(panel, &[made, call])?.is_none();
        if is_needy { needy.push((method, call)) } else { others.push((method, call)) }
    }
    let (mut stock, mut filling) = (Stock::default(), Vec::new());
    for (method, call) in others.into_iter().filter(|(method, _)| !method.params.is_empty()) {
        let mut helps = !needy.is_empty();
        for (_, needing) in &needy {
            helps = helps && run(panel, &[made, call, needing])?.is_some();
        }
        if helps {
            stock.0.insert(method.name.clone(), 1);
            filling = examples(&method.name);
        }
    }
    if filling.is_empty() {
        // Nothing is known to make the guarded calls legal, so none is made.
        return Ok(Stock(guarded.into_iter().map(|name| (name, 0)).collect()));
    }
    for (method, call) in needy {
        // One that only looks says the same twice, with one thing there and with several.
        let mut only_looks = method.returns.is_some();
        for held in [1, filling.len().min(5)] {
            let calls = [&[made], &filling[..held], &[call; 5]].concat();
            only_looks = only_looks
                && run(panel, &calls)?
                    .is_some_and(|results| results.iter().skip(1 + held).all(|it| Some(it) == results.last()));
        }
        stock.0.insert(method.name.clone(), if only_looks { 0 } else { -1 });
    }
    Ok(stock)
}

/// The result of each call, unless the reference throws or returns what it cannot.
fn run(panel: &mut Panel, calls: &[&Call]) -> Result<Option<Vec<Value>>, Fault> {
    let (names, lists) = calls.iter().map(|call| (*call).clone()).unzip();
    let input = Input::of(vec![Value::Array(names), Value::Array(lists)]);
    let Ok(heard) = panel.hear_valid(&input)? else { return Ok(None) };
    let throws =
        panel.confirm(&input, &heard.answer, false)?.is_err_and(|objection| objection.ground == Ground::Throws);
    Ok(heard.answer.value().and_then(Value::as_array).filter(|_| !throws).map(<[Value]>::to_vec))
}

/// A design class's input without this call, or with `and_later` without all from it on. The constructor's stays.
pub fn without(input: &Input, call: usize, and_later: bool) -> Option<Input> {
    let shorter = |list: &Value| {
        let list = list.as_array().filter(|list| (1..list.len()).contains(&call))?;
        Some(Value::Array([&list[..call], if and_later { &[] } else { &list[call + 1..] }].concat()))
    };
    input.arguments().iter().map(shorter).collect::<Option<_>>().map(Input::of)
}

/// A design class's input without each call that the validators refuse after those before it. A long sequence that is
/// drawn at random hardly ever keeps a promise such as "only a desk that is taken is given back".
/// `tries` are the runs of the validators that are left for this.
pub fn without_refused(toolbox: &mut Toolbox, mut input: Input, tries: &mut usize) -> Result<Input, Fault> {
    let mut call = 1;
    while let Some(shorter) = without(&input, call, false).filter(|_| *tries > 0) {
        *tries -= 1;
        let so_far = without(&input, call + 1, true);
        if toolbox.validate(so_far.as_ref().unwrap_or(&input))?.is_ok() { call += 1 } else { input = shorter }
    }
    Ok(input)
}
