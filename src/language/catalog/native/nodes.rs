//! The records that a file needs, and the functions through which `tables.c` handles their nodes.

use super::KEYWORDS;
use crate::language::catalog::shared::{Code, commas, indent, unreserved};
use crate::value::{Field, Holds, Plan, Record, Type};

/// The statements that handle one record. They know the node as `deskjudge_node`.
pub struct Access {
    /// The type of a node.
    pub class: String,
    /// An expression for a new node.
    pub make: String,
    /// For each field, the statements that read it.
    pub reads: Vec<String>,
    /// For each field, the statements that write it.
    pub writes: Vec<String>,
}

/// The plan's records, and `TreeNode` and `ListNode` if the code merely names them, as LeetCode allows.
pub fn needed(plan: &Plan, code: &Code<'_>) -> Vec<Record> {
    let mut records: Vec<_> = plan.records.iter().map(|record| Record::clone(record)).collect();
    for node in [Type::Tree, Type::List].iter().filter_map(Type::node) {
        if code.mentions(&node.record.name) && !records.iter().any(|record| record.name == node.record.name) {
            records.push(Record::clone(&node.record));
        }
    }
    records
}

/// The index of the table with the nodes in a `ty`; 0 for a type that has none.
pub fn table(plan: &Plan, ty: &Type) -> usize {
    let record = ty.innermost().node().map(|node| &node.record);
    plan.records.iter().position(|known| Some(known) == record).unwrap_or(0)
}

/// A field's name in code.
pub fn field_name(field: &Field) -> String {
    unreserved(&field.name, KEYWORDS)
}

/// Defines `deskjudge_records`, for `deskjudge_read_tables`.
pub fn describe(plan: &Plan, access: impl Fn(&Record, usize) -> Access) -> String {
    let (mut text, mut entries) = (String::new(), Vec::new());
    for (table, record) in plan.records.iter().enumerate() {
        let Access { class, make, reads, writes } = access(record, table);
        text += &format!("static void* deskjudge_make{table}(void) {{ return {make}; }}\n");
        for (verb, fields) in [("read", reads), ("write", writes)] {
            let node = format!("{class}* deskjudge_node = ({class}*)deskjudge_pointer;\n");
            let body = indent(&(node + &switch("deskjudge_field", &fields)), "    ");
            text += &format!(
                "static void deskjudge_{verb}{table}(void* deskjudge_pointer, int deskjudge_field) {{\n{body}}}\n"
            );
        }
        let letter = |field: &Field| if matches!(field.holds, Holds::Data(_)) { 'd' } else { 'l' };
        let fields: String = record.fields.iter().map(letter).collect();
        entries.push(format!("{{\"{fields}\", deskjudge_make{table}, deskjudge_read{table}, deskjudge_write{table}}}"));
    }
    // An array may not be empty.
    entries.push("{0}".to_owned());
    text + &format!("static const struct deskjudge_record deskjudge_records[] = {{{}}};\n", commas(entries))
}

/// Runs those of `branches` whose index is `selector`.
pub fn switch(selector: &str, branches: &[String]) -> String {
    let mut cases = String::new();
    for (index, statements) in branches.iter().enumerate() {
        cases += &format!("case {index}: {{\n{}    break;\n}}\n", indent(statements, "    "));
    }
    format!("switch ({selector}) {{\n{}}}\n", indent(&cases, "    "))
}
