//! JavaScript, run by Node.

pub(super) mod errors;
pub(super) mod forms;
pub(super) mod gaps;
pub(super) mod idioms;
pub(super) mod links;
pub(super) mod modules;
mod scaffolding;
pub(super) mod script;
mod statements;
pub(super) mod syntax;
mod target;
pub(super) mod uncaught;

use self::syntax::{SIGNS, SYNTAX};
use super::shared::staged;
use crate::language::{Adapter, Idioms, KnownError, Links, Shape, Source, Staged, Syntax, Uncaught};
use crate::text::decode_lossy;
use crate::value::Signature;

const SOURCE: &str = "solution.js";
/// The copy whose syntax the build checks. No helper's name can be in its way.
const CHECKED: &str = "deskjudge/solution.js";
/// The copy that the driver loads.
const FUNCTION: &str = "deskjudge/modules/deskjudge-function.js";

/// The adapter for JavaScript.
pub struct JavaScript;

/// What leads out of a case's own context.
pub(super) const LASTING_NAMES: &str = "require import process global Buffer performance setTimeout TextEncoder TextDecoder \
    structuredClone eval Function __proto__ getPrototypeOf .constructor";

impl Adapter for JavaScript {
    fn syntax(&self) -> Option<&'static Syntax> {
        Some(&SYNTAX)
    }

    fn lasting_names(&self) -> Option<&'static str> {
        Some(LASTING_NAMES)
    }

    fn idioms(&self) -> Option<&'static Idioms> {
        Some(&idioms::IDIOMS)
    }

    fn likeness(&self, text: &str) -> usize {
        SIGNS.count(text, &SYNTAX)
    }

    fn links(&self, file: &str, text: &str, _main: &str) -> Links {
        links::of(file, text)
    }

    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        script::inspect(source, signature)
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let (plan, guarded) = script::stage_plan(source, signature)?;
        let mut files = vec![
            plan,
            staged(CHECKED, modules::as_commonjs(source.text)),
            script::package("deskjudge/", "commonjs"),
            staged(FUNCTION, modules::as_commonjs(&guarded)),
        ];
        files.extend(modules::stage_helpers(source));
        Ok(files)
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        let kind = |is_module: bool| if is_module { "module" } else { "commonjs" };
        let is_module = modules::is_module(source.text);
        let mut files = vec![staged(CHECKED, source.text), script::package("deskjudge/", kind(is_module))];
        if source.helpers.is_empty() {
            files.extend([staged(SOURCE, source.text), script::package("", kind(is_module))]);
            return Ok(files);
        }
        // The main file's ending gives its own kind, which leaves `package.json` to give that of the helpers.
        files.push(staged(&format!("{}.{}", script::SPARE_STEM, if is_module { "mjs" } else { "cjs" }), source.text));
        if !source.helpers.iter().any(|helper| helper.name == "package.json") {
            let mut scripts = source.helpers.iter().filter(|helper| helper.name.ends_with(".js"));
            let has_modules = scripts.any(|helper| modules::is_module(&decode_lossy(&helper.bytes)));
            files.push(script::package("", kind(has_modules)));
        }
        Ok(files)
    }

    fn stage_support(&self) -> Vec<Staged> {
        script::support()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "const lines = require('fs').readFileSync(0, 'utf8').split('\\n');\n\nconsole.log();\n".to_owned();
        };
        forms::starter(&signature.plan())
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        script::hints(source, signature)
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        script::defined_names(source)
    }

    fn gap(&self, source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gaps::find(source.text, complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        let start = output.find(&format!("{SOURCE}:")).unwrap_or(0);
        let own = output[start..].lines().take_while(|line| !line.starts_with("    at "));
        own.map(|line| format!("{line}\n")).collect()
    }

    fn uncaught(&self, _source: Source<'_>, stderr: &str, code: Option<i32>) -> Option<Uncaught> {
        uncaught::find(stderr, code)
    }

    fn known_errors(&self) -> &'static [KnownError] {
        errors::KNOWN
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        script::split_trace(stderr, "", SOURCE)
    }
}
