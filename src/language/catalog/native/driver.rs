//! The body of `deskjudge_run`: build every argument, start the clock, call, stop it, write the answer.

use crate::language::catalog::shared::{Call, Yield, commas, indent};
use crate::value::{Class, Signature, Type};

/// The statements that differ between C and C++.
pub trait Spelling {
    /// The fields that hold a value.
    fn declare(&self, name: &str, ty: &Type) -> String;
    fn read(&self, name: &str, ty: &Type) -> String;
    fn write(&self, name: &str, ty: &Type) -> String;
    /// Defines `deskjudge_object`.
    fn construct(&self, call: Call<'_>) -> String;
    /// Calls the function or the method, then the function `stop`, and writes the value if there is one.
    fn call(&self, call: Call<'_>, stop: &str) -> String;
    /// What follows the last call of a design class.
    fn release(&self, class: &Class) -> String;
}

/// How the statements of a call name one of its arguments.
pub fn argument(index: usize) -> String {
    format!("deskjudge_given->{}", field(index))
}

fn field(index: usize) -> String {
    format!("deskjudge_argument{}", index + 1)
}

/// The statements that serve one case.
pub fn body(signature: &Signature, spelling: &dyn Spelling) -> String {
    match signature {
        Signature::Function(function) => {
            let call = Call::function(function);
            let (declared, read) = (declare(call, "function", spelling), read(call, "function", spelling));
            format!("{declared}{read}deskjudge_begin();\n{}", invoke(call, "deskjudge_end", spelling))
        }
        Signature::Class(class) => class_body(class, spelling),
    }
}

fn class_body(class: &Class, spelling: &dyn Spelling) -> String {
    let constructor = Call::constructor(class);
    let mut text = declare(constructor, "constructor", spelling);
    let (mut names, mut reads, mut calls) = (Vec::new(), Vec::new(), Vec::new());
    for (index, method) in Call::methods(class).enumerate() {
        let tag = format!("method{index}");
        text += &declare(method, &tag, spelling);
        names.push(format!("\"{}\"", method.name));
        let read = read(method, &tag, spelling);
        reads.push(format!("deskjudge_read_array();\n{read}deskjudge_next->arguments = deskjudge_given;\n"));
        // A result is written before the next call, which may change or free it.
        let invoked = if matches!(method.returns(), None | Some(Type::Int | Type::Long | Type::Bool)) {
            invoke(method, "deskjudge_carry_on", spelling)
        } else {
            invoke(method, "deskjudge_pause", spelling) + "deskjudge_resume();\n"
        };
        calls.push(given(&tag, "deskjudge_next->arguments") + &invoked);
    }
    names.push("0".to_owned());
    text += &format!("static const char* const deskjudge_methods[] = {{{}}};\n", commas(names));
    text += "int deskjudge_count;\n";
    text += "struct deskjudge_call* deskjudge_calls = deskjudge_read_calls(deskjudge_methods, &deskjudge_count);\n";
    text += &read(constructor, "constructor", spelling);
    text += &for_each_call(&reads);
    text += "deskjudge_write_open();\ndeskjudge_write_null();\ndeskjudge_begin();\n";
    text += &spelling.construct(constructor);
    text += &for_each_call(&calls);
    text += &spelling.release(class);
    text + "deskjudge_end();\ndeskjudge_write_close();\n"
}

/// The structure that holds the arguments of `call`. The spare field keeps it from being empty.
fn declare(call: Call<'_>, tag: &str, spelling: &dyn Spelling) -> String {
    let mut fields = "char deskjudge_spare;\n".to_owned();
    for (index, param) in call.params.iter().enumerate() {
        fields += &spelling.declare(&field(index), &param.ty);
    }
    format!("struct deskjudge_{tag} {{\n{}}};\n", indent(&fields, "    "))
}

fn given(tag: &str, pointer: &str) -> String {
    format!("struct deskjudge_{tag}* deskjudge_given = (struct deskjudge_{tag}*){pointer};\n")
}

/// Reads the arguments into a new structure. It is never freed, so that no destructor runs.
fn read(call: Call<'_>, tag: &str, spelling: &dyn Spelling) -> String {
    let mut text = given(tag, &format!("DESKJUDGE_NEW(struct deskjudge_{tag})"));
    for (index, param) in call.params.iter().enumerate() {
        text += &spelling.read(&argument(index), &param.ty);
    }
    text
}

fn invoke(call: Call<'_>, stop: &str, spelling: &dyn Spelling) -> String {
    let called = spelling.call(call, stop);
    match call.yields {
        Yield::Value(_) => called,
        Yield::Argument(index) => called + &spelling.write(&argument(index), &call.params[index].ty),
        Yield::Nothing => called + "deskjudge_write_null();\n",
    }
}

/// The loop over a design class's calls, given the statements for each method.
fn for_each_call(methods: &[String]) -> String {
    let mut branches = String::new();
    for (index, statements) in methods.iter().enumerate() {
        branches += &format!("case {index}: {{\n{}    break;\n}}\n", indent(statements, "    "));
    }
    let each = "struct deskjudge_call* deskjudge_next = deskjudge_calls; \
        deskjudge_next < deskjudge_calls + deskjudge_count; deskjudge_next++";
    format!("for ({each}) switch (deskjudge_next->method) {{\n{}}}\n", indent(&branches, "    "))
}
