//! Java. One driver, built once, finds the submission's method and its types by reflection.

mod errors;
mod forms;
mod gap;
mod idioms;
mod links;
mod project;
mod syntax;
mod unit;

use self::project::{FOLDER, Project};
use self::syntax::{SIGNS, SYNTAX, TYPES};
use self::unit::{CLASSLESS_IMPORTS, IMPORTS};
use super::shared::{Code, Definition, describe_plan, staged, trace, typed, undefined};
use crate::language::{Adapter, Declarations, Idioms, KnownError, Links, Shape, Source, Staged, Syntax, Uncaught};
use crate::value::Signature;

const SOURCE: &str = "Solution.java";

/// The adapter for Java.
pub struct Java;

impl Adapter for Java {
    fn syntax(&self) -> Option<&'static Syntax> {
        Some(&SYNTAX)
    }

    fn lasting_names(&self) -> Option<&'static str> {
        Some(
            "Propert setDefault System.in System.set Runtime Thread Executor ForkJoin Future Timer parallel File Logger \
             Preferences Security intern reflect invoke getDeclared forName ClassLoader Unsafe \\u",
        )
    }

    fn idioms(&self) -> Option<&'static Idioms> {
        Some(&idioms::IDIOMS)
    }

    fn likeness(&self, text: &str) -> usize {
        SIGNS.count(text, &SYNTAX)
    }

    fn declarations(&self, text: &str) -> Option<Declarations> {
        Some(typed::declarations(text, &SYNTAX, &TYPES))
    }

    fn links(&self, file: &str, text: &str, main: &str) -> Links {
        links::of(file, text, main)
    }

    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let code = Code::new(source.text, &SYNTAX);
        Shape {
            defines_signature: owner(&code, signature).is_some(),
            has_entry_point: main_method(&code, source.stem).is_some(),
            reads_input: Project::of(source).any(reads_input),
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let owner = owner(&Code::new(source.text, &SYNTAX), signature).ok_or_else(|| undefined(signature))?;
        let (plan, project) = (signature.plan(), Project::of(source));
        if let Some(class) = forms::supplying_classes(&plan).into_iter().find(|class| project.defines(class)) {
            return Err(format!("the judge supplies the class `{class}`; leave your own definition of it out"));
        }
        let mut staging = project.stage(&owner, Some(&plan));
        staging.files.push(staged("manifest.txt", describe_plan(&plan, &staging.class)));
        Ok(staging.files)
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, &SYNTAX);
        let main = main_method(&code, source.stem).ok_or("no class has a `public static void main(String[] args)`")?;
        let mut staging = Project::of(source).stage(&main.path().join("$"), None);
        staging.files.push(staged("manifest.txt", staging.class));
        Ok(staging.files)
    }

    fn stage_support(&self) -> Vec<Staged> {
        let mut files = vec![
            staged("Arguments.java", include_str!("Arguments.java")),
            staged("Caller.java", include_str!("Caller.java")),
            staged("CompileServer.java", include_str!("CompileServer.java")),
            staged("Driver.java", include_str!("Driver.java")),
            staged("Launcher.java", include_str!("Launcher.java")),
            staged("Meter.java", include_str!("Meter.java")),
            staged("Notation.java", include_str!("Notation.java")),
            staged("TimeOut.java", include_str!("TimeOut.java")),
            staged("Parser.java", include_str!("Parser.java")),
            staged("Printer.java", include_str!("Printer.java")),
            staged("Probe.java", include_str!("Probe.java")),
            staged("Supplied.java", include_str!("Supplied.java")),
            staged("Table.java", include_str!("Table.java")),
        ];
        for (name, text) in forms::classes(None) {
            files.push(staged(&format!("{name}.java"), text));
        }
        files
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            let main = "    public static void main(String[] args) throws IOException {\n\n    }\n";
            return format!("import java.io.*;\nimport java.util.*;\n\npublic class Main {{\n{main}}}\n");
        };
        forms::starter(&signature.plan())
    }

    fn notes(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        Project::of(source).stage("", signature.map(Signature::plan).as_ref()).notes
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        if signature.is_none() && Project::of(source).any(writes_a_file) {
            return vec![
                "The program writes to a file, but only standard output is graded; print to `System.out`.".into(),
            ];
        }
        Vec::new()
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        let code = Code::new(source.text, &SYNTAX);
        let mut names = Vec::new();
        for token in code.tokens().filter(|token| code.is_word(*token)) {
            let follows_type = code.is_word(token.wrapping_sub(1)) || matches!(code.before(token), ">" | "]");
            let has_body = code.at(token + 1) == "(" && matches!(code.at(code.end(token + 1) + 1), "{" | "throws");
            let is_statement = matches!(code.at(token), "if" | "for" | "while" | "switch" | "synchronized");
            let is_method = follows_type && has_body && !is_statement && code.before(token) != "new";
            if is_method || code.before(token) == "class" {
                names.push(code.at(token).to_owned());
            }
        }
        names
    }

    fn gap(&self, source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gap::find(source, complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        let mut output = output.replace(FOLDER, "");
        for imports in [&format!("{IMPORTS}{CLASSLESS_IMPORTS}"), IMPORTS] {
            // The caret under their line is as far to the right as the imports are long.
            output = output.replace(imports, "").replace(&" ".repeat(imports.len()), "");
        }
        output.lines().filter(|line| !line.starts_with("Note: ")).map(|line| format!("{line}\n")).collect()
    }

    fn uncaught(&self, _source: Source<'_>, stderr: &str, _code: Option<i32>) -> Option<Uncaught> {
        // The second form is the JVM's own, where a script has started it.
        let plain = || Some(stderr.rsplit_once("Exception in thread \"")?.1.split_once("\" ")?.1);
        let report = stderr.rsplit_once(trace::CRASH_MARK).map(|(_, report)| report).or_else(plain)?;
        Some(Uncaught::thrown(report.trim_start().lines().next().unwrap_or_default(), "java.lang.AssertionError"))
    }

    fn known_errors(&self) -> &'static [KnownError] {
        errors::KNOWN
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        let (debug, report) = stderr.rsplit_once(trace::CRASH_MARK).unwrap_or((stderr, ""));
        (debug.to_owned(), trace::keep_frames(report, |frame| Some(frame.to_owned())))
    }
}

/// The binary name of the class to call; empty for a method that stands in no class.
fn owner(code: &Code<'_>, signature: &Signature) -> Option<String> {
    match signature {
        Signature::Function(function) => code.typed_function(&function.name).map(|method| method.path().join("$")),
        Signature::Class(class) => code.class(&class.name).map(|class| class.qualified("$")),
    }
}

/// The `main` of the class that is named like the file, else of the public class, else of `Main`, else the first.
fn main_method<'a>(code: &Code<'a>, stem: &str) -> Option<Definition<'a>> {
    let is_public = |open: usize| (code.statement_start(open)..open).any(|token| code.at(token) == "public");
    let rank = |main: &Definition<'_>| match main.scopes[..] {
        [] => 0,
        [class] if class.name == stem => 1,
        [class] if is_public(class.open) => 2,
        _ if main.owner() == Some("Main") => 3,
        [_] => 4,
        _ => 5,
    };
    unit::mains(code).into_iter().filter_map(|main| code.definition(main)).min_by_key(rank)
}

fn reads_input(code: &Code<'_>) -> bool {
    let ways: [&[&str]; 4] =
        [&["System", ".", "in"], &["FileDescriptor", ".", "in"], &["readln", "("], &["System", ".", "*"]];
    ways.iter().any(|way| code.find(way).is_some())
}

fn writes_a_file(code: &Code<'_>) -> bool {
    code.tokens().any(|token| match (code.before(token), code.at(token)) {
        ("new" | ".", "FileWriter" | "FileOutputStream") => code.at(token + 2) != "FileDescriptor",
        ("new" | ".", "PrintWriter" | "PrintStream") => {
            code.at(token + 2).starts_with('"') || code.reads(token + 2, &["new", "File", "("])
        }
        (_, "Files") => matches!(code.at(token + 2), "write" | "writeString" | "newBufferedWriter"),
        _ => false,
    })
}
