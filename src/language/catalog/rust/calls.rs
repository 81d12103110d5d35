//! The generated part of the driver: statements that read all arguments, make the calls, and write the answer.
//!
//! The types of arguments and results are inferred from the candidate's own declarations.

use heck::ToSnakeCase;

use crate::language::catalog::shared::{Call, Code, Yield, commas};
use crate::value::{Class, Type};

/// The statements that read the arguments of one call, and the pattern that binds them as a tuple.
fn read_arguments(call: Call<'_>) -> (String, String) {
    let (mut reads, mut names) = (String::new(), String::new());
    for (index, param) in call.params.iter().enumerate() {
        // Named, so that it can be lent as a slice too.
        let is_lent = call.yields == Yield::Argument(index) && matches!(param.ty, Type::Array(_));
        reads += &format!("let argument{index}: {} = channel.read();\n", if is_lent { "Vec<_>" } else { "_" });
        names += &format!("argument{index}, ");
    }
    (reads, format!("({names})"))
}

/// A block that calls `callee` with the tuple `arguments`, and has the call's result as its value.
fn invoke(call: Call<'_>, callee: &str, arguments: &str) -> String {
    let indices = 0..call.params.len();
    let pattern: String = indices.clone().map(|index| format!("mut argument{index}, ")).collect();
    let pass = |index| format!("{}argument{index}", if call.yields == Yield::Argument(index) { "&mut " } else { "" });
    let result = match call.yields {
        Yield::Value(_) => String::new(),
        Yield::Argument(index) => format!("; argument{index}"),
        Yield::Nothing => ";".to_owned(),
    };
    format!("{{ let ({pattern}) = {arguments}; {callee}({}){result} }}", commas(indices.map(pass)))
}

/// The body of the driver for a function. `black_box` keeps the optimiser from moving work out of the measured part.
pub fn function(call: Call<'_>, callee: &str) -> String {
    let (reads, tuple) = read_arguments(call);
    let result = invoke(call, callee, &format!("std::hint::black_box({tuple})"));
    format!(
        "{reads}channel.begin();\nlet result = {result};\nstd::hint::black_box(&result);\nchannel.end();\n\
         channel.write(result);\n"
    )
}

/// The body of the driver for a design class, which the candidate has called `name`. Each method
/// has a queue of arguments and one of results.
pub fn class(code: &Code<'_>, class: &Class, name: &str) -> String {
    let [mut queues, mut reading, mut reserving, mut calling, mut writing] = [const { String::new() }; 5];
    for (index, method) in Call::methods(class).enumerate() {
        let (arguments, results) = (format!("arguments{index}"), format!("results{index}"));
        let (reads, tuple) = read_arguments(method);
        let callee = format!("object.r#{}", spelling(code, name, method.name));
        let mut result = invoke(method, &callee, &format!("{arguments}.pop_front().unwrap()"));
        if let Some(ty @ (Type::Array(_) | Type::String | Type::Tree | Type::List)) = method.returns() {
            result = format!("channel.snapshot({result}, {})", matches!(ty.innermost(), Type::Tree | Type::List));
        }
        queues += &format!("let mut {arguments} = std::collections::VecDeque::new();\n");
        reading += &format!("\"{}\" => {{\n{reads}{arguments}.push_back({tuple});\n{index}\n}}\n", method.name);
        reserving += &format!("let mut {results} = std::collections::VecDeque::with_capacity({arguments}.len());\n");
        calling += &format!("{index} => {results}.push_back({result}),\n");
        writing += &format!("{index} => channel.write({results}.pop_front().unwrap()),\n");
    }
    let constructor = Call::constructor(class);
    let (reads, tuple) = read_arguments(constructor);
    let construct =
        invoke(Call { yields: Yield::Value(&Type::Int), ..constructor }, &format!("crate::{name}::new"), &tuple);
    format!(
        "let names = channel.begin_calls();\n{reads}{queues}let mut order: Vec<usize> = Vec::new();\n\
         for name in &names {{\nchannel.next_call();\norder.push(match name.as_str() {{\n{reading}_ => usize::MAX,\n}});\n}}\n\
         {reserving}channel.begin();\nlet mut object = {construct};\n\
         for method in &order {{\nmatch method {{\n{calling}_ => {{}}\n}}\n}}\nchannel.end();\n\
         for method in &order {{\nmatch method {{\n{writing}_ => {{}}\n}}\n}}\n\
         channel.close();\nstd::mem::forget(object);\n"
    )
}

/// How the candidate's class spells a method.
fn spelling(code: &Code<'_>, class: &str, method: &str) -> String {
    let usual = method.to_snake_case();
    let in_class =
        |token| code.before(token) == "fn" && code.definition(token).is_some_and(|d| d.owner() == Some(class));
    code.find_definition(&usual, in_class).map_or(&*usual, |found| found.name).trim_start_matches("r#").to_owned()
}
