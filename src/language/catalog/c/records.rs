//! Node types in C: their structures, and how the driver gets at their fields.

use super::values::{Variable, declare_lengths, given_lengths, spell};
use crate::language::catalog::native::nodes::{Access, field_name};
use crate::language::catalog::shared::{Code, indent};
use crate::value::{Field, Holds, Plan, Record};

const NESTED_INTEGER: &str = "\
struct NestedInteger* NestedIntegerInit(void); // an empty list
bool NestedIntegerIsInteger(struct NestedInteger*);
int NestedIntegerGetInteger(struct NestedInteger*);
void NestedIntegerSetInteger(struct NestedInteger*, int value);
void NestedIntegerAdd(struct NestedInteger*, struct NestedInteger* element);
struct NestedInteger** NestedIntegerGetList(struct NestedInteger*);
int NestedIntegerGetListSize(struct NestedInteger*);
";

/// What a starter shows of a record.
pub fn shown(record: &Record) -> String {
    if record.is_nested_integer() { NESTED_INTEGER.to_owned() } else { structure(record) }
}

fn structure(record: &Record) -> String {
    let (class, mut fields) = (&record.name, Vec::new());
    for field in &record.fields {
        let (name, lengths) = (field_name(field), declare_lengths(&lengths(field)));
        match &field.holds {
            Holds::Data(ty) => fields.extend([format!("{} {name}", spell(ty))].into_iter().chain(lengths)),
            Holds::Link => fields.push(format!("struct {class} *{name}")),
            Holds::Links => fields.extend(lengths.into_iter().chain([format!("struct {class} **{name}")])),
        }
    }
    format!("struct {class} {{\n{}}};\n", indent(&(fields.join(";\n") + ";"), "    "))
}

/// The further fields that hold the lengths of an array: `numChildren` for the links `children`.
fn lengths(field: &Field) -> Vec<String> {
    match &field.holds {
        Holds::Data(ty) => given_lengths(&field.name, ty),
        Holds::Link => Vec::new(),
        Holds::Links => vec![format!("num{}", super::capitalised(&field.name))],
    }
}

/// How the driver names a node type, and what it has to define for the candidate.
pub fn find_or_define(code: &Code<'_>, record: &Record) -> (String, String) {
    let name = record.name.as_str();
    let ends_typedef = |token: &usize| code.reads(*token, &[name, ";"]) || code.reads(*token, &[name, ","]);
    let aliased = code.top_level().any(|token| ends_typedef(&token) && code.before(token) != "struct");
    let alias = if aliased { String::new() } else { format!("typedef struct {name} {name};\n") };
    let tagged = format!("struct {name}");
    if code.find(&["struct", name, "{"]).is_some() {
        (tagged, alias)
    } else if aliased && code.find(&["struct", name]).is_none() {
        (name.to_owned(), String::new())
    } else if record.is_nested_integer() {
        (tagged, include_str!("nested.h").to_owned() + &alias)
    } else {
        (tagged, structure(record) + &alias)
    }
}

/// Each field goes through a variable, since a candidate's own structure may give it a wider type.
pub fn access(code: &Code<'_>, plan: &Plan, record: &Record, table: usize) -> Access {
    let (class, _) = find_or_define(code, record);
    let (mut reads, mut writes) = (Vec::new(), Vec::new());
    for field in &record.fields {
        let variable = match &field.holds {
            Holds::Data(ty) => Variable::new("deskjudge_value", ty, plan),
            Holds::Link => Variable::of_nodes("deskjudge_value", table, 0),
            Holds::Links => Variable::of_nodes("deskjudge_value", table, 1),
        };
        let place = format!("deskjudge_node->{}", field_name(field));
        let lengths: Vec<_> = lengths(field).iter().map(|name| format!("deskjudge_node->{name}")).collect();
        let mut read = format!("{}{place} = {};\n", variable.read_new(), variable.name);
        for (length, value) in lengths.iter().zip(&variable.lengths) {
            read += &format!("{length} = {value};\n");
        }
        reads.push(read);
        writes.push(variable.write_from(&place, &lengths));
    }
    Access { make: format!("DESKJUDGE_NEW({class})"), class, reads, writes }
}
