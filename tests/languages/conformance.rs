//! Sends every type to a language and back, through that language's own starter.

use crate::support::{Desk, installed};
use crate::{Language, problems};

/// Each type with the values that are hardest to carry.
fn values() -> Vec<(&'static str, Vec<String>)> {
    let table: [(&str, &[&str]); 21] = [
        ("int", &["0", "-2147483648", "2147483647"]),
        ("long", &["9223372036854775807", "-9223372036854775808", "9007199254740993", "4611686018427387904"]),
        ("double", &["0.1", "-2.0", "1e300", "5e-324", "1e16", "0.30000000000000004", "inf", "-inf"]),
        ("bool", &["true", "false"]),
        ("char", &[r#""a""#, r#""\"""#, r#""\\""#, r#""\n""#, r#""]""#, r#""é""#]),
        ("string", &[r#""""#, r#""é中😀\u2028""#, r#""\"\\/\b\f\n\r\t\u0001""#, r#""[,] null inf 12345678901234567""#]),
        ("TreeNode", &["[]", "[1]", "[1,null,2,3]", "[-1,2,3,null,4,5,null,null,6]"]),
        ("ListNode", &["[]", "[1]", "[1,-2,3]"]),
        ("int[]", &["[]", "[1,-2]"]),
        ("long[]", &["[9223372036854775807,0,-9223372036854775807]"]),
        ("double[]", &["[1.5,inf,-1e-7]"]),
        ("bool[]", &["[]", "[true,false,true]"]),
        ("char[]", &["[]", r#"["[",",","\""]"#]),
        ("string[]", &["[]", r#"["","],[","\\"]"#]),
        ("TreeNode[]", &["[]", "[[],[1,null,2],[]]"]),
        ("ListNode[]", &["[[]]", "[[1,2],[],[3]]"]),
        ("int[][]", &["[]", "[[]]", "[[1],[],[2,3]]"]),
        ("char[][]", &[r#"[["a","b"],[]]"#]),
        ("string[][]", &[r#"[[],["a",""]]"#]),
        ("int[][][]", &["[[[1,2],[]],[],[[3]]]"]),
        ("bool[][][][]", &["[[[[true],[]],[]],[[[false,true]]]]"]),
    ];
    let long = |ty| match ty {
        "TreeNode" => Some(problems::deep_tree()),
        "ListNode" => Some(problems::long_list()),
        _ => None,
    };
    table
        .into_iter()
        .map(|(ty, values)| (ty, values.iter().map(|value| value.to_string()).chain(long(ty)).collect()))
        .collect()
}

/// What goes under a line of the starter to make each method return its argument.
fn body(language: &str, line: &str) -> String {
    let is_echo = line.to_lowercase().contains("echo");
    let sizes = [("Size", "Size"), ("ColumnSizes", "ColSize"), ("Sizes3", "Sizes3"), ("Sizes4", "Sizes4")];
    match language {
        "c" if is_echo => {
            let present = sizes.iter().filter(|(returned, _)| line.contains(&format!("return{returned}")));
            present.map(|(returned, given)| format!("*return{returned} = value{given};")).collect::<String>()
                + "return value;\n"
        }
        _ if is_echo => "        return value;\n".to_owned(),
        "c" if line.contains("mirrorCreate") => "return NULL;\n".to_owned(),
        "go" if line.contains("Constructor") => "return Mirror{}\n".to_owned(),
        "rust" if line.contains("pub fn new()") => "Mirror {}\n".to_owned(),
        _ => String::new(),
    }
}

pub fn round_trip(language: Language) {
    if !installed(language.tool) {
        return;
    }
    let desk = Desk::new();
    let (mut declaration, mut cases) =
        ("[compare]\nfloat_tolerance = 0.0\n[class]\nname = \"Mirror\"\n".to_owned(), Vec::new());
    for ((ty, values), letter) in values().into_iter().zip('A'..) {
        declaration += &problems::method(&format!("echo{letter}"), ty, ty);
        let calls = format!(",\"echo{letter}\"").repeat(values.len());
        let input = format!("[\"Mirror\"{calls}]\n[[],[{}]]", values.join("],["));
        cases.push((ty.replace("[]", "-array"), input, format!("[null,{}]", values.join(","))));
    }
    problems::write(&desk, "mirror", &declaration, &cases);
    let starter = desk.run(&["start", "mirror", "--lang", language.id]);
    let lines = starter.exits(0).stdout.lines();
    let file = format!("mirror.{}", language.extension);
    desk.write(&file, lines.map(|line| format!("{line}\n{}", body(language.id, line))).collect::<String>());
    let result = desk.grade(&[&file, "--all"]);
    let failures: Vec<_> =
        result["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "AC").take(3).collect();
    assert_eq!(result["passed"], cases.len(), "{}\n{failures:#?}", result["message"]);
}
