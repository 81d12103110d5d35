//! What a loaded problem can say about an input, and about itself.

use std::io;

use super::{Case, Constraints, Problem, Reference, short_name};
use crate::games::Game;
use crate::text::{Fingerprint, decode_lossy};
use crate::value::{Answer, Input, Param, Signature, Value, paste};

/// Reads an input as it was typed or pasted, with the output if one came with it.
pub fn read_example(text: &str, signature: Option<&Signature>) -> Result<(Input, Option<Answer>), String> {
    let text = decode_lossy(text.as_bytes());
    if let Some(signature) = signature {
        let pasted = paste::parse(&text, signature)?;
        return Ok((Input::Arguments(pasted.arguments), pasted.output.map(Answer::Value)));
    }
    // A shell argument has no final line break, and programs expect one.
    let lines =
        |text: &str| if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
    let (input, output) = paste::split_plain(&text);
    Ok((Input::Text(lines(input).into()), output.map(|text| Answer::Text(lines(text).into()))))
}

impl Problem {
    /// The built-in game that is this problem's reference.
    pub fn game(&self) -> Option<Game> {
        if let Some(Reference::Builtin(game)) = self.reference { Some(game) } else { None }
    }

    /// The text of `statement.md`, if there is one.
    pub fn statement(&self) -> io::Result<Option<String>> {
        match self.folder.read("statement.md") {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            other => other.map(|bytes| Some(decode_lossy(&bytes))),
        }
    }

    /// [`read_example`], then [`Problem::validate`].
    pub fn read_input(&self, text: &str) -> Result<(Input, Option<Answer>), String> {
        let (input, output) = read_example(text, self.signature.as_ref())?;
        self.validate(&input)?;
        Ok((input, output))
    }

    /// Holds a canonical input against the declared constraints and a built-in game's rules.
    /// Validator programs are for the judge to run.
    pub fn validate(&self, input: &Input) -> Result<(), String> {
        let arguments = input.arguments();
        match &self.signature {
            None => return Ok(()),
            Some(Signature::Function(function)) => check_call(&function.params, &self.constraints, arguments)?,
            Some(Signature::Class(class)) => {
                let array = |index| arguments.get(index).and_then(Value::as_array).unwrap_or_default();
                for (index, (call, given)) in array(0).iter().zip(array(1)).enumerate() {
                    let method = class.methods.iter().position(|method| call.as_str() == Some(&method.name));
                    let params = method.map_or(&class.constructor, |at| &class.methods[at].params);
                    let Some(constraints) = self.call_constraints.get(method.map_or(0, |at| at + 1)) else { continue };
                    check_call(params, constraints, given.as_array().unwrap_or_default())
                        .map_err(|why| format!("call {index}, {call}: {why}"))?;
                }
            }
        }
        self.game().map_or(Ok(()), |game| game.validate(arguments))
    }

    /// A case for an input that is in no file. It counts as part of the first group, and has the
    /// answer of a built-in reference, or else that of a stored case with the same input.
    pub fn case_for(&self, input: Input) -> io::Result<Case> {
        let hash = input.fingerprint()?;
        let expected = match self.game() {
            Some(game) => Some(Answer::Value(game.solve(input.arguments()).map_err(io::Error::other)?)),
            None => self.cases.iter().find(|case| case.hash == hash).and_then(|case| case.expected.clone()),
        };
        let id = format!("input/{}", short_name(&hash));
        Ok(Case { id, group: 0, input, hash, expected, file: "the given input".into(), line: 0 })
    }

    /// A hash of all that decides a verdict or a score: signature, limits, comparison, checker,
    /// groups and cases.
    pub fn hash(&self) -> String {
        let settings = (&self.signature, self.limits, &self.rules, &self.checker, &self.groups);
        let mut hash = Fingerprint::default().with(format!("{settings:?}"));
        for (name, bytes) in self.checker.iter().flat_map(|checker| self.folder.read_tree(&checker.tool.path)).flatten()
        {
            hash = hash.with(name).with(bytes);
        }
        for case in &self.cases {
            hash = hash.with(&case.id).with(&case.hash).with(match &case.expected {
                Some(Answer::Value(value)) => value.to_string(),
                Some(text) => text.checksum().unwrap_or_default().to_string(),
                None => String::new(),
            });
        }
        hash.finish()
    }
}

fn check_call(params: &[Param], constraints: &[Constraints], arguments: &[Value]) -> Result<(), String> {
    params.iter().zip(constraints).zip(arguments).try_for_each(|((param, constraints), argument)| {
        constraints.check(&param.ty, argument).map_err(|why| format!("`{}`: {why}", param.name))
    })
}
