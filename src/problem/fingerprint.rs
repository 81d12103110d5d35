//! Hashes that tell whether a problem has changed. Saved results hold them, so each part is spelt
//! out, and a test pins the outcome.

use std::io;

use super::{Case, Convention, Definition, Group, Tool};
use crate::compare::{Order, TextRule};
use crate::outcome::Scheme;
use crate::text::Fingerprint;
use crate::value::{Answer, Method, Param, Returns, Role, RoundTrip, Signature, Supplied, Type};

impl Definition {
    /// A hash of what decides every case's verdict alike: signature, limits, comparison and checker.
    pub(super) fn marking_hash(&self) -> String {
        let rules = &self.rules;
        let order = match rules.order {
            Order::Exact => "exact",
            Order::Any => "any",
            Order::AnyDeep => "any-deep",
            Order::AnyInner => "any-inner",
        };
        let text = match rules.text {
            TextRule::Lines => "lines".to_owned(),
            TextRule::Exact => "exact".to_owned(),
            TextRule::Tokens { case_sensitive, space_change_sensitive } => {
                format!("tokens {case_sensitive} {space_change_sensitive}")
            }
        };
        let mut hash = Fingerprint::default()
            .with(self.signature.as_ref().map(signature).unwrap_or_default())
            .with_json(&(self.limits.time.as_micros(), self.limits.memory, self.limits.output))
            .with_json(&(rules.absolute_tolerance, rules.relative_tolerance, order, text));
        // A setting that is left alone adds nothing, so a new one changes no older problem's hash.
        for (is_set, setting) in [(self.limits.is_time_exact, "exact time"), (!self.sanitize, "unchecked")] {
            if is_set {
                hash = hash.with(setting);
            }
        }
        for part in &self.parts {
            hash = hash.with_json(&part.methods);
        }
        if let Some(supplier) = &self.supplier {
            hash = self.with_tool(hash, supplier, Convention::default());
        }
        match &self.checker {
            Some(checker) => self.with_tool(hash, &checker.tool, checker.convention).finish(),
            None => hash.finish(),
        }
    }

    /// A hash of what an input must be like.
    pub(super) fn inputs_hash(&self) -> Fingerprint {
        Fingerprint::default()
            .with(self.signature.as_ref().map(signature).unwrap_or_default())
            .with_json(&self.stated_rules)
    }

    /// Adds how a tool is called, and every file that it is built from.
    pub(super) fn with_tool(&self, hash: Fingerprint, tool: &Tool, convention: Convention) -> Fingerprint {
        let convention = match convention {
            Convention::Deskjudge => "deskjudge",
            Convention::Icpc => "icpc",
            Convention::Testlib => "testlib",
        };
        let mut hash = hash.with(&tool.path).with_json(&tool.args).with(convention);
        let files = [self.folder.read_tree(&tool.path).unwrap_or_default(), self.companions(&tool.path)];
        for file in files.iter().flatten() {
            hash = hash.with(&file.name).with(&file.bytes);
        }
        hash
    }
}

fn signature(signature: &Signature) -> String {
    let function = match signature {
        Signature::Function(function) => function,
        Signature::Class(class) => {
            return call(&class.name, &class.constructor, "class")
                + &class.methods.iter().map(method).collect::<String>();
        }
    };
    let result = match &function.returns {
        Returns::Value(returned) => ty(returned),
        Returns::InPlace(index) => index.to_string(),
        Returns::Length(index) => format!("length of {index}"),
        Returns::Label(node) => format!("value of {}", ty(node)),
        Returns::Position(node) => format!("index of {}", ty(node)),
        Returns::Copy(node) => format!("copy of {}", ty(node)),
        Returns::Supplied(answer) => format!("supplied {}", ty(answer)),
    };
    let mut text = call(&function.name, &function.params, &result);
    if let Some(RoundTrip { class, back, through, shares_state }) = &function.round_trip {
        text += &format!("{class} {back} {through} {shares_state};");
    }
    if let Some(Supplied { class, functions, max_calls }) = &function.supplied {
        text.extend(functions.iter().map(method).chain(class.clone()).chain(max_calls.map(|most| format!(" {most}"))));
    }
    text
}

fn method(method: &Method) -> String {
    call(&method.name, &method.params, &method.returns.as_ref().map(ty).unwrap_or_default())
}

fn call(name: &str, params: &[Param], result: &str) -> String {
    let param = |param: &Param| {
        let role = match &param.role {
            Role::Passed => String::new(),
            Role::Withheld => " withheld".to_owned(),
            Role::NodeOf(index) => format!(" node of {index}"),
            Role::CycleOf(index) => format!(" cycle of {index}"),
            Role::SharedTailOf(index) => format!(" tail of {index}"),
            Role::Supplies(class) => format!(" supplies {class}"),
        };
        format!("{} {}{role}", ty(&param.ty), param.name)
    };
    format!("{name}({}){result};", params.iter().map(param).collect::<Vec<_>>().join(","))
}

fn ty(ty: &Type) -> String {
    let Type::Node(node) = ty.innermost() else { return ty.to_string() };
    let fields = node.record.fields.iter().map(|field| format!(" {} {}", field.name, field.column_type()));
    format!("{ty}<{} {}{}>", serde_json::json!(node.notation), node.record.name, fields.collect::<String>())
}

/// A hash of a case's input, by its own hash, and of its answer.
pub(super) fn case_key(input_hash: &str, expected: Option<&Answer>) -> io::Result<String> {
    let answer = expected.map(|answer| answer.to_stdout().checksum()).transpose()?.unwrap_or_default();
    Ok(Fingerprint::default().with(input_hash).with(answer.to_le_bytes()).finish()[..16].to_owned())
}

/// A hash of all that decides a verdict or a score.
pub(super) fn whole(marking: &str, problem: &Definition, groups: &[Group], cases: &[Case], keys: &[String]) -> String {
    let mut hash = Fingerprint::default().with(marking);
    if let Some(most) = problem.max_score {
        hash = hash.with_json(&most);
    }
    for part in &problem.parts {
        hash = hash.with_json(&(&part.groups, part.weight));
    }
    for starter in &problem.starters {
        hash = hash.with(&starter.text);
    }
    for group in groups {
        hash = hash.with_json(&(&group.name, group.weight, group.visible, group.scoring));
        if problem.scheme == Scheme::Partial {
            hash = hash.with_json(&(problem.scheme, group.speed));
        }
    }
    for (case, key) in cases.iter().zip(keys) {
        hash = hash.with(&case.id).with(key);
    }
    hash.finish()
}
