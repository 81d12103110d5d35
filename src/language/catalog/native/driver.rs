//! The body of `deskjudge_run`: build every argument, start the clock, call, stop it, write the answer.

use super::nodes::switch;
use crate::language::catalog::shared::{commas, indent};
use crate::value::{Call, Plan, Target, Type};

const OPEN_PARCEL: &str = "deskjudge_write_open();\n";
const CLOSE_PARCEL: &str = "deskjudge_write_tables();\ndeskjudge_write_close();\n";

/// The statements that differ between C and C++.
pub trait Spelling {
    /// The fields that hold a value.
    fn declare(&self, name: &str, ty: &Type) -> String;
    fn read(&self, name: &str, ty: &Type) -> String;
    fn write(&self, name: &str, ty: &Type) -> String;
    /// Defines `deskjudge_object`, if the calls need one. Only a design class has a `constructor`.
    fn construct(&self, constructor: Option<&Call>) -> String;
    /// Calls the function or the method, then the function `stop`, and writes the value if there is one.
    fn call(&self, call: &Call, stop: &str) -> String;
    /// Calls it, and keeps its value in the declared variable `name`.
    fn call_into(&self, call: &Call, name: &str) -> String;
    /// What follows the last call of a design class.
    fn release(&self) -> String;
}

/// How the statements of a call name one of its arguments.
pub fn argument(index: usize) -> String {
    format!("deskjudge_given->{}", field(index))
}

fn field(index: usize) -> String {
    format!("deskjudge_argument{}", index + 1)
}

/// The statements that serve one case.
pub fn body(plan: &Plan, spelling: &dyn Spelling) -> String {
    let calls = match &plan.target {
        Target::Function(call) => function_body(call, spelling),
        Target::Class { constructor, methods } => class_body(constructor, methods, spelling),
        Target::RoundTrip { there, back, .. } => round_trip_body(there, back, spelling),
    };
    format!("deskjudge_read_tables(deskjudge_records, {});\n{calls}", plan.records.len())
}

fn function_body(call: &Call, spelling: &dyn Spelling) -> String {
    let mut text = declare(call, "function", spelling) + &read(call, "function", spelling);
    text += &format!("{OPEN_PARCEL}deskjudge_begin();\n{}", spelling.construct(None));
    text += &spelling.call(call, "deskjudge_end");
    for index in &call.reports {
        text += &spelling.write(&argument(*index), &call.arguments[*index].ty);
    }
    text + CLOSE_PARCEL
}

fn round_trip_body(there: &Call, back: &Call, spelling: &dyn Spelling) -> String {
    let as_bytes = |statements: String| format!("deskjudge_carry_bytes(1);\n{statements}deskjudge_carry_bytes(0);\n");
    let start = format!("{OPEN_PARCEL}deskjudge_begin();\n{}", spelling.construct(None));
    let (read_there, call_back) = (read(there, "there", spelling), spelling.call(back, "deskjudge_end"));
    let carried =
        "struct deskjudge_back* deskjudge_carried = (struct deskjudge_back*)DESKJUDGE_NEW(struct deskjudge_back);";
    let carry = spelling.call_into(there, &format!("deskjudge_carried->{}", field(0)));
    let legs = [
        format!("{read_there}{start}{}", as_bytes(spelling.call(there, "deskjudge_end"))),
        format!("{}{start}{call_back}", as_bytes(read(back, "back", spelling))),
        format!("{read_there}{carried}\n{start}{carry}{{\n{}{call_back}}}\n", given("back", "deskjudge_carried")),
    ];
    let declared = declare(there, "there", spelling) + &declare(back, "back", spelling);
    declared + &switch("deskjudge_read_integer()", &legs) + CLOSE_PARCEL
}

fn class_body(constructor: &Call, methods: &[Call], spelling: &dyn Spelling) -> String {
    let mut text = declare(constructor, "constructor", spelling);
    let (mut names, mut reads, mut calls) = (Vec::new(), Vec::new(), Vec::new());
    for (index, method) in methods.iter().enumerate() {
        let tag = format!("method{index}");
        text += &declare(method, &tag, spelling);
        names.push(format!("\"{}\"", method.name));
        let read = read(method, &tag, spelling);
        reads.push(format!("deskjudge_read_array();\n{read}deskjudge_next->arguments = deskjudge_given;\n"));
        calls.push(given(&tag, "deskjudge_next->arguments") + "deskjudge_during++;\n" + &invoke(method, spelling));
    }
    names.push("0".to_owned());
    text += &format!("static const char* const deskjudge_methods[] = {{{}}};\n", commas(names));
    text += "int deskjudge_count;\n";
    text += "struct deskjudge_call* deskjudge_calls = deskjudge_read_calls(deskjudge_methods, &deskjudge_count);\n";
    text += &read(constructor, "constructor", spelling);
    text += &for_each_call(&reads);
    text += "deskjudge_write_open();\ndeskjudge_write_null();\ndeskjudge_begin();\ndeskjudge_during = 0;\n";
    text += &spelling.construct(Some(constructor));
    text += &for_each_call(&calls);
    text += "deskjudge_during = -1;\n";
    text += &spelling.release();
    text + "deskjudge_end();\ndeskjudge_write_close();\n"
}

/// The structure that holds the arguments of `call`. The spare field keeps it from being empty.
fn declare(call: &Call, tag: &str, spelling: &dyn Spelling) -> String {
    let mut fields = "char deskjudge_spare;\n".to_owned();
    for (index, param) in call.arguments.iter().enumerate() {
        fields += &spelling.declare(&field(index), &param.ty);
    }
    format!("struct deskjudge_{tag} {{\n{}}};\n", indent(&fields, "    "))
}

fn given(tag: &str, pointer: &str) -> String {
    format!("struct deskjudge_{tag}* deskjudge_given = (struct deskjudge_{tag}*){pointer};\n")
}

/// Reads the arguments into a new structure. It is never freed, so that no destructor runs.
fn read(call: &Call, tag: &str, spelling: &dyn Spelling) -> String {
    let mut text = given(tag, &format!("DESKJUDGE_NEW(struct deskjudge_{tag})"));
    for (index, param) in call.arguments.iter().enumerate() {
        text += &spelling.read(&argument(index), &param.ty);
    }
    text
}

/// Calls a method. Its result is written before the next call, which may change or free it.
fn invoke(method: &Call, spelling: &dyn Spelling) -> String {
    match &method.returns {
        None => spelling.call(method, "deskjudge_carry_on") + "deskjudge_write_null();\n",
        Some(Type::Int | Type::Long | Type::Bool) => spelling.call(method, "deskjudge_carry_on"),
        Some(ty) => {
            let (open, close) = if ty.innermost().node().is_some() { (OPEN_PARCEL, CLOSE_PARCEL) } else { ("", "") };
            format!("{open}{}{close}deskjudge_resume();\n", spelling.call(method, "deskjudge_pause"))
        }
    }
}

/// The loop over a design class's calls, given the statements for each method.
fn for_each_call(methods: &[String]) -> String {
    let each = "struct deskjudge_call* deskjudge_next = deskjudge_calls; \
        deskjudge_next < deskjudge_calls + deskjudge_count; deskjudge_next++";
    format!("for ({each}) {}", switch("deskjudge_next->method", methods))
}
