//! C#. The SDK's compiler is called directly, and one driver, built once, finds the submission's method by reflection.

mod declared;
mod errors;
mod forms;
mod gap;
mod idioms;
mod links;
mod messages;
mod outline;
mod project;
mod scaffolding;
mod syntax;

use self::outline::{Item, Outline, What};
use self::project::Project;
use self::syntax::{SIGNS, SYNTAX};
use super::shared::{describe_plan, staged, trace, undefined};
use crate::language::{Adapter, Declarations, Idioms, KnownError, Links, Shape, Source, Staged, Syntax, Uncaught};
use crate::value::Signature;

const SOURCE: &str = "Solution.cs";

/// The adapter for C#.
pub struct CSharp;

impl Adapter for CSharp {
    fn syntax(&self) -> Option<&'static Syntax> {
        Some(&SYNTAX)
    }

    fn lasting_names(&self) -> Option<&'static str> {
        Some(
            "Environment AppDomain AppContext Thread Task Parallel Timer Pool Shared Intern Culture File Directory Console.In \
             Console.Read Console.Set Reflection GetType typeof Marshal unsafe extern \\u",
        )
    }

    fn idioms(&self) -> Option<&'static Idioms> {
        Some(&idioms::IDIOMS)
    }

    fn likeness(&self, text: &str) -> usize {
        // A short method can be valid Java too, and then only the capital of its name tells.
        let is_capitalised = |outline: Outline<'_>| {
            outline.methods().any(|it| outline.is(it, "public") && outline.name(it).starts_with(char::is_uppercase))
        };
        match SIGNS.count(text, &SYNTAX) {
            0 => 0,
            signs => signs + usize::from(is_capitalised(Outline::of(text))),
        }
    }

    fn declarations(&self, text: &str) -> Option<Declarations> {
        Some(declared::declarations(text))
    }

    fn links(&self, _file: &str, text: &str, _main: &str) -> Links {
        links::of(&Outline::of(text))
    }

    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let outline = Outline::of(source.text);
        // This is asked for every problem that the file might be for, so a file alone is read only once.
        let helper_reads = || !source.helpers.is_empty() && project(source, None).any(reads_input);
        Shape {
            defines_signature: outline.target(signature).is_some(),
            has_entry_point: has_statements(&outline) || main_method(&outline, source.stem).is_some(),
            reads_input: reads_input(&outline) || helper_reads(),
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let (outline, plan) = (Outline::of(source.text), signature.plan());
        let target = outline.target(signature).ok_or_else(|| undefined(signature))?;
        let is_defined = |class: &&str| outline.all(What::Type).any(|own| outline.name(own) == *class);
        if let Some(class) = forms::supplying_classes(&plan).into_iter().find(is_defined) {
            return Err(format!("the judge supplies the class `{class}`; leave your own definition of it out"));
        }
        let class = if target.what == What::Type { Some(target) } else { outline.class_of(target) };
        let owner = class.map_or(scaffolding::WRAPPER.to_owned(), |class| outline.full_name(class, "+"));
        let (mut files, _) = Project::of(source, &outline, Some(target), Some(&plan)).stage(Some(&plan));
        files.push(staged("deskjudge-manifest.txt", describe_plan(&plan, &owner)));
        Ok(files)
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        let outline = Outline::of(source.text);
        let class = main_method(&outline, source.stem).and_then(|main| outline.class_of(main));
        let options = match class {
            _ if has_statements(&outline) => String::new(),
            Some(class) => format!("-main:{}\n", outline.full_name(class, ".")),
            None => {
                return Err(
                    "the file has neither a `static void Main()` in a class nor top-level statements".to_owned()
                );
            }
        };
        let (mut files, _) = project(source, None).stage(None);
        files.push(staged("deskjudge-entry.rsp", options));
        Ok(files)
    }

    fn stage_support(&self) -> Vec<Staged> {
        macro_rules! from_driver {
            ($($name:literal)*) => { vec![$(staged($name, include_str!(concat!("driver/", $name)))),*] };
        }
        from_driver!(
            "Assertions.cs" "Callee.cs" "Caller.cs" "Channel.cs" "Crash.cs" "Entry.cs" "Kinds.cs" "Meter.cs" "Native.cs"
            "Parser.cs" "Printer.cs" "Reader.cs" "Refusal.cs" "Replay.cs" "Scales.cs" "Server.cs" "StackGuard.cs"
            "Submission.cs" "Supplied.cs" "Table.cs" "compile.sh" "deskjudge.runtimeconfig.json"
        )
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        signature.map_or(forms::PROGRAM.to_owned(), |signature| forms::starter(&signature.plan()))
    }

    fn notes(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        project(source, signature).stage(signature.map(Signature::plan).as_ref()).1
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        let hint = "The program writes to a file, but only standard output is graded; print to `Console.Out`.";
        let applies = signature.is_none() && project(source, None).any(writes_a_file);
        applies.then(|| hint.to_owned()).into_iter().collect()
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        let outline = Outline::of(source.text);
        outline.methods().chain(outline.all(What::Type)).map(|item| outline.name(item).to_owned()).collect()
    }

    fn gap(&self, source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gap::find(source, complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        messages::tidy_build_output(output)
    }

    fn uncaught(&self, _source: Source<'_>, stderr: &str, _code: Option<i32>) -> Option<Uncaught> {
        let (_, report) = stderr.rsplit_once(trace::CRASH_MARK)?;
        let line = report.trim_start().lines().next().unwrap_or_default();
        Some(Uncaught::thrown(line.trim_end_matches([':', ' ']), "Deskjudge.Assertions+Failure"))
    }

    fn known_errors(&self) -> &'static [KnownError] {
        errors::KNOWN
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        messages::split_trace(stderr)
    }
}

/// The submission as the function of `signature`, or else as a program.
fn project(source: Source<'_>, signature: Option<&Signature>) -> Project {
    let outline = Outline::of(source.text);
    let target = signature.map_or_else(|| main_method(&outline, source.stem), |signature| outline.target(signature));
    Project::of(source, &outline, target, signature.map(Signature::plan).as_ref())
}

fn has_statements(outline: &Outline<'_>) -> bool {
    outline.items.iter().any(|item| outline.is_statement(item))
}

/// The `Main` of the class that is named like the file, else of `Program`, else the first.
fn main_method<'a>(outline: &'a Outline<'_>, stem: &str) -> Option<&'a Item> {
    let classes = outline.mains().filter_map(|main| Some((outline.name(outline.class_of(main)?), main)));
    classes.min_by_key(|(class, _)| (*class != stem, *class != "Program")).map(|(_, main)| main)
}

fn reads_input(outline: &Outline<'_>) -> bool {
    let is_way = |name| matches!(name, "ReadLine" | "Read" | "In" | "OpenStandardInput");
    outline.code.mentions("Console") && links::names(outline).any(is_way)
}

fn writes_a_file(outline: &Outline<'_>) -> bool {
    let code = &outline.code;
    code.has("File . WriteAllText|WriteAllLines|AppendAllText|CreateText")
        || code.has("new StreamWriter ( STRING")
        || code.has("new StreamWriter") && code.mentions("GetEnvironmentVariable")
}
