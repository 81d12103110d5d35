//! The program behind supplied functions, for its author to fill in.

use crate::value::{Function, Param, Returns, Supplied};

/// A Python program that speaks the protocol, with a body missing from each function.
pub fn outline(function: &Function, supplied: &Supplied) -> String {
    let names = |params: &[Param]| params.iter().map(|param| param.name.as_str()).collect::<Vec<_>>().join(", ");
    let mut text = "import json, sys\n".to_owned();
    for param in &function.params {
        text += &format!("{} = json.loads(input())\n", param.name);
    }
    for offered in &supplied.functions {
        let result = offered.returns.as_ref().map_or("nothing".to_owned(), ToString::to_string);
        text += &format!(
            "def {}({}):\n    raise NotImplementedError  # returns {result}\n",
            offered.name,
            names(&offered.params)
        );
    }
    if let Returns::Supplied(answer) = &function.returns {
        text += &format!("def end():\n    raise NotImplementedError  # returns the case's answer, of type {answer}\n");
    }
    text + "for _call in map(json.loads, sys.stdin):\n    print(json.dumps(globals()[_call[0]](*_call[1:])), flush=True)\n"
}
