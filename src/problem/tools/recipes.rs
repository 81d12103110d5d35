//! Making the cases that recipes describe.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use super::findings::ask_each;
use super::pantry::{Hashed, Pantry, laid_out};
use super::{Fault, Mishap, Panel};
use crate::problem::{Case, Convention, Definition, Making, Outdated, Problem, Recipe, Source, Tool};
use crate::runner::{CaseLimits, Engine, Worker};
use crate::sandbox::Breach;
use crate::text::Fingerprint;
use crate::value::{Blob, Input};

/// An input, or why a recipe gives none.
type Made = Result<Hashed, String>;

impl Problem {
    /// Turns every recipe into a case. In each group these follow the cases that are written out.
    ///
    /// A recipe holds no answer, so it cannot get a wrong one. But `gen` has tried only the input that it got then:
    /// any other is tried now, and is left out if it is unfit.
    pub fn make_cases(&mut self, engine: &Engine) -> Result<(), Fault> {
        let recipes = std::mem::take(&mut self.recipes);
        let (inputs, mut panel) = (make_all(engine, self, &recipes)?, None);
        let (mut cases, mut outdated) = (Vec::new(), Vec::new());
        for (Recipe { id, group, tried_as, file, line, .. }, made) in recipes.iter().zip(inputs) {
            let case = match made {
                Ok((input, hash)) => self.case_with_hash(input, hash)?,
                Err(why) if tried_as.is_none() => {
                    return Err(Fault::Author(format!("{file}:{line}: case {id}: {why}")));
                }
                Err(why) => {
                    outdated.push(Outdated { id: id.clone(), left_out: Some(why) });
                    continue;
                }
            };
            if tried_as.as_ref().is_some_and(|tried| !case.hash.starts_with(tried)) {
                let panel = match &mut panel {
                    Some(panel) => panel,
                    slot => slot.insert(Panel::new(engine, &self.definition, self.cases.first().map(|it| &it.input))?),
                };
                let verdict = match panel.hear(&case.input)? {
                    Ok(heard) => panel.confirm(&case.input, &heard.answer, false)?,
                    Err(objection) => Err(objection),
                };
                let is_unfit = verdict.is_err();
                outdated.push(Outdated { id: id.clone(), left_out: verdict.err().map(|objection| objection.why) });
                if is_unfit {
                    continue;
                }
            }
            let (id, file) = (id.clone(), Arc::clone(file));
            cases.push(Case { id, group: *group, is_generated: true, file, line: *line, ..case });
        }
        drop(panel);
        self.definition.outdated.extend(outdated);
        self.cases.extend(cases);
        self.cases.sort_by_key(|case| case.group);
        Ok(())
    }
}

/// What each recipe gives, in their order.
fn make_all(engine: &Engine, problem: &Problem, recipes: &[Recipe]) -> Result<Vec<Made>, Fault> {
    let mut generators = BTreeMap::new();
    for recipe in recipes {
        if let Source::Program(Tool { path, .. }) = &recipe.making.source
            && !generators.contains_key(path)
        {
            let identity = problem.recognise_tool(engine, path)?.identity(engine);
            let identity = identity.map_err(|why| Fault::unbuilt(&problem.folder.show(path), why))?;
            let tool = Tool { path: path.clone(), args: Vec::new() };
            generators.insert(path, problem.with_tool(identity, &tool, Convention::default()).finish());
        }
    }
    let earlier_parts: Vec<_> = (1..problem.parts.len()).map(|it| problem.definition.clone().up_to_part(it)).collect();
    let (pantry, has_news) = (RwLock::new(Pantry::open(engine, problem)?), AtomicBool::new(false));
    let make = |workers: &mut HashMap<_, _>, recipe: &Recipe| {
        let (Making { source, seed, size }, part) = (&recipe.making, problem.part_of(&problem.groups[recipe.group]));
        let key = match source {
            Source::Program(tool) => Fingerprint::default().with(&generators[&tool.path]).with_json(&tool.args),
            Source::Rules(shape, stock) => Fingerprint::default().with(shape.to_string()).with_json(&(&stock.0, part)),
        };
        let key = key.with_json(&(seed, size)).finish();
        if let Some(kept) = pantry.read().unwrap_or_else(PoisonError::into_inner).take(&key) {
            return Ok(Ok(kept));
        }
        let input = match source {
            Source::Program(generator) => {
                let worker = match workers.entry(generator.path.clone()) {
                    Entry::Occupied(running) => running.into_mut(),
                    Entry::Vacant(slot) => {
                        slot.insert(problem.start_tool(engine, &generator.path, CaseLimits::TOOL, &[])?)
                    }
                };
                let input = match run_generator(worker, generator, *seed, *size)? {
                    Ok(output) => problem.read_generated(output)?,
                    Err(mishap) => Err(mishap.why),
                };
                input.map_err(|why| blame(generator, *seed, *size, &why))
            }
            Source::Rules(shape, stock) => {
                let input = earlier_parts.get(part).unwrap_or(problem).shaped(*shape, stock, *size, *seed);
                input.ok_or_else(|| format!("the rules allow no input in the shape `{shape}`"))
            }
        };
        let made = match input {
            Ok(input) => (input.clone(), input.fingerprint()?),
            Err(why) => return Ok(Err(why)),
        };
        let request = laid_out(problem, &made.0);
        let mut pantry = pantry.write().unwrap_or_else(PoisonError::into_inner);
        has_news.store(true, Ordering::Relaxed);
        // What is kept takes less room. An input that cannot be kept is made again next time.
        Ok(Ok(pantry.put(&key, &made, request.as_ref()).ok().and_then(|()| pantry.take(&key)).unwrap_or(made)))
    };
    let made = ask_each(engine, recipes, || Ok(HashMap::new()), make);
    if has_news.into_inner() {
        pantry.into_inner().unwrap_or_else(PoisonError::into_inner).save();
    }
    made
}

/// What `generator` prints. The inner error says how it failed.
pub(super) fn run_generator(
    worker: &mut Worker,
    generator: &Tool,
    seed: u64,
    size: u64,
) -> Result<Result<Blob, Mishap>, Fault> {
    let finished = worker.call(&[&[seed.to_string(), size.to_string()], &generator.args[..]].concat(), None)?;
    if finished.succeeded() {
        return Ok(Ok(finished.stdout));
    }
    let is_time_out = matches!(finished.breach, Some(Breach::Cpu | Breach::Wall { .. }));
    Ok(Err(Mishap { why: worker.mishap(&finished)?, is_time_out }))
}

/// Says which run of a generator went wrong.
pub(super) fn blame(generator: &Tool, seed: u64, size: u64, why: &str) -> String {
    format!("the generator {} with seed {seed} and size {size}: {why}", generator.path)
}

impl Definition {
    /// The input that a generator has printed. The inner error says why it is invalid.
    pub(super) fn read_generated(&self, output: Blob) -> Result<Result<Input, String>, Fault> {
        Ok(match self.signature {
            None => Ok(Input::Text(output)),
            Some(_) => self.read_input(&output.to_text()?).map(|(input, _)| input),
        })
    }
}
