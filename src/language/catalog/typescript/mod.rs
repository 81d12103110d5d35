//! TypeScript. esbuild takes the types off without checking them, and JavaScript's driver does the rest.

mod forms;
mod syntax;

use self::syntax::SYNTAX;
use super::javascript::{gaps, links, modules, script};
use super::shared::staged;
use crate::language::{Adapter, Idioms, KnownError, Links, Shape, Source, Staged, Syntax, Uncaught};
use crate::value::Signature;

const SOURCE: &str = "solution.ts";

/// The adapter for TypeScript.
pub struct TypeScript;

impl Adapter for TypeScript {
    fn syntax(&self) -> Option<&'static Syntax> {
        Some(&SYNTAX)
    }

    fn lasting_names(&self) -> Option<&'static str> {
        Some(super::javascript::LASTING_NAMES)
    }

    fn idioms(&self) -> Option<&'static Idioms> {
        Some(&super::javascript::idioms::IDIOMS)
    }

    fn likeness(&self, text: &str) -> usize {
        syntax::likeness(text)
    }

    fn links(&self, file: &str, text: &str, _main: &str) -> Links {
        links::of(file, text)
    }

    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        script::inspect(source, signature)
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let (plan, guarded) = script::stage_plan(source, signature)?;
        let mut files = self.stage_program(source)?;
        files.extend([plan, staged("deskjudge/function.txt", guarded)]);
        Ok(files)
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        // As `tsc` does by default, a field without a value does not undo what a constructor set.
        let options = "{\"compilerOptions\": {\"useDefineForClassFields\": false}}\n";
        let is_taken = source.helpers.iter().any(|helper| helper.name == SOURCE || helper.name == "solution.js");
        let name = if is_taken { format!("{}.ts", script::SPARE_STEM) } else { SOURCE.to_owned() };
        let mut files = vec![
            staged(&name, source.text),
            staged("deskjudge/tsconfig.json", options),
            script::package("deskjudge/", "commonjs"),
        ];
        files.extend(modules::stage_helpers(source));
        Ok(files)
    }

    fn stage_support(&self) -> Vec<Staged> {
        script::support()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            let read = "const lines: string[] = readFileSync(0, 'utf8').split('\\n');";
            return format!("import {{ readFileSync }} from 'fs';\n\n{read}\n\nconsole.log();\n");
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
        output.replace(script::SPARE_STEM, "solution")
    }

    fn uncaught(&self, _source: Source<'_>, stderr: &str, code: Option<i32>) -> Option<Uncaught> {
        super::javascript::uncaught::find(stderr, code)
    }

    fn known_errors(&self) -> &'static [KnownError] {
        super::javascript::errors::KNOWN
    }

    fn crash_addresses(&self, stderr: &str) -> Vec<String> {
        script::interrupted_at(stderr)
    }

    fn split_trace(&self, stderr: &str, symbolized: &str) -> (String, String) {
        script::split_trace(stderr, symbolized, SOURCE)
    }
}
