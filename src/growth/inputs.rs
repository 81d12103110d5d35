//! A problem's families of inputs, at any size, with their answers.

use std::collections::HashMap;
use std::rc::Rc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::games::Game;
use crate::inputs::{Domain, Shape};
use crate::problem::{Fault, Prepared, Toolbox};
use crate::runner::Engine;
use crate::text::Fingerprint;
use crate::value::{Answer, Function, Input, Signature, Value};

/// Unless a problem sets `max_size`, no input is longer: it would take longer to make than to solve.
const LONGEST: u64 = 1 << 17;
/// The same for a size that is only a number.
const HIGHEST: u64 = 1 << 22;
/// The seeds that stand for families where a generator has no named ones.
const SEEDS: u64 = 4;

/// The shapes that are measured with, where they suit the problem.
const SHAPES: [&str; 8] = ["random", "runs", "chain", "balanced", "star", "sorted", "reversed", "equal"];

/// Where a family's inputs come from.
enum Source {
    Generator { seed: u64, args: Vec<String> },
    Game(Game),
    Rules(Shape),
}

/// An input to measure with.
pub struct Probe {
    pub input: Input,
    /// `None` if the problem has no reference.
    pub expected: Option<Answer>,
    /// How large it turned out, which for a generator need not be what was asked for.
    pub actual_size: u64,
}

/// The inputs of one problem. Each is made once.
pub struct Inputs<'e> {
    pub problem: &'e Prepared,
    pub toolbox: Toolbox<'e>,
    families: Vec<(String, Source)>,
    /// The problem's rules, without their limits on size if it sets a `max_size`.
    domain: Option<Domain>,
    made: HashMap<(usize, u64), Result<Rc<Probe>, String>>,
}

impl<'e> Inputs<'e> {
    /// Those of the problem's generator, else of its game, else of its rules.
    pub fn new(engine: &'e Engine, problem: &'e Prepared) -> Inputs<'e> {
        let mut families = Vec::new();
        if problem.generator.is_some() {
            for name in &problem.growth.families {
                families.push((name.clone(), Source::Generator { seed: 1, args: vec![name.clone()] }));
            }
            if families.is_empty() {
                for seed in 1..=SEEDS {
                    families.push((format!("seed {seed}"), Source::Generator { seed, args: Vec::new() }));
                }
            }
        } else if let Some(game) = problem.game() {
            families.extend(game.families().iter().map(|name| (name.to_string(), Source::Game(game))));
        } else if let Some(domain) = &problem.domain {
            let shapes = domain.shapes().into_iter().filter(|shape| SHAPES.contains(&shape.to_string().as_str()));
            families.extend(shapes.map(|shape| (shape.to_string(), Source::Rules(shape))));
        }
        let toolbox = Toolbox::new(engine, problem);
        let mut inputs = Inputs { problem, toolbox, families, domain: problem.domain.clone(), made: HashMap::new() };
        if problem.growth.max_size.is_some() && problem.generator.is_none() {
            inputs.domain = problem.domain.as_ref().map(|domain| domain.stretched(&inputs.growing()));
        }
        inputs
    }

    /// The names of the families.
    pub fn names(&self) -> Vec<String> {
        self.families.iter().map(|(name, _)| name.clone()).collect()
    }

    /// A hash of all that decides the inputs and their answers.
    pub fn identity(&self) -> Result<Fingerprint, Fault> {
        let problem = self.problem;
        let plan = (self.names(), &problem.growth.grows, self.largest(), &problem.stated_rules);
        Ok(self.toolbox.probes_identity()?.with_json(&plan))
    }

    /// The indices of the parameters that grow: the named one, else all with a length, else all.
    fn growing(&self) -> Vec<usize> {
        let Some(Function { params, .. }) = function(self.problem) else { return Vec::new() };
        let any_length = params.iter().any(|param| param.ty.has_length());
        let grows = |index: &usize| match &self.problem.growth.grows {
            Some(name) => params[*index].name == *name,
            None => !any_length || params[*index].ty.has_length(),
        };
        (0..params.len()).filter(grows).collect()
    }

    /// What n stands for, as the end of the sentence "n is". `None` if that is the parameter `n`, or whatever a
    /// generator makes of its size.
    pub fn what_grows(&self) -> Option<String> {
        let problem = self.problem;
        let Signature::Function(Function { params, .. }) = problem.signature.as_ref()? else {
            return Some("the number of calls, which are timed together".to_owned());
        };
        if problem.generator.is_some() && problem.growth.grows.is_none() && params.len() > 1 {
            return None;
        }
        let growing: Vec<_> = self.growing().into_iter().map(|index| &params[index]).collect();
        let names: Vec<_> = growing.iter().map(|param| param.name.as_str()).collect();
        let measure = if growing.first()?.ty.has_length() { "size" } else { "value" };
        (names != ["n"]).then(|| format!("the {measure} of {}", names.join(" and of ")))
    }

    /// Whether n is the value of a number, so that an input takes no more room as it grows.
    pub fn are_sizes_numbers(&self) -> bool {
        let growing = self.growing();
        function(self.problem).is_some_and(|it| growing.iter().all(|index| !it.params[*index].ty.has_length()))
    }

    /// The largest size: the problem's `max_size`, else what its rules allow, else that of its largest case.
    pub fn largest(&self) -> u64 {
        let problem = self.problem;
        if let Some(size) = problem.growth.max_size {
            return size;
        }
        let most = if self.are_sizes_numbers() { HIGHEST } else { LONGEST };
        let stated = |index: usize| Some(most.min(problem.domain.as_ref()?.ceiling(index)?));
        let growing = if function(problem).is_some() { self.growing() } else { vec![0] };
        let of_cases = || problem.cases.iter().map(|case| self.size_of(&case.input).min(LONGEST)).max();
        growing.into_iter().filter_map(stated).min().or_else(of_cases).unwrap_or(1)
    }

    fn size_of(&self, input: &Input) -> u64 {
        match self.growing()[..] {
            [only] => Input::of(input.arguments()[only..=only].to_vec()).size(None),
            _ => self.problem.size_of(input),
        }
    }

    /// A family's input of this size. The inner error says why there is none.
    pub fn get(&mut self, family: usize, size: u64) -> Result<Result<Rc<Probe>, String>, Fault> {
        if let Some(known) = self.made.get(&(family, size)) {
            return Ok(known.clone());
        }
        let has_answers = self.problem.reference.is_some() && self.problem.game().is_none();
        let made = match self.unanswered(family, size)? {
            Ok(probe) if has_answers => {
                let answer = authors_apart(self.toolbox.probe_answer(&probe.input))?;
                answer.map(|answer| Probe { expected: Some(answer), ..probe })
            }
            made => made,
        };
        let made = made.map(Rc::new);
        self.made.insert((family, size), made.clone());
        Ok(made)
    }

    /// The same without asking the reference, for a run that will give no answer.
    pub fn unanswered(&mut self, family: usize, size: u64) -> Result<Result<Probe, String>, Fault> {
        let made = authors_apart(self.make(family, size))?;
        Ok(made.map(|(input, expected)| Probe { actual_size: self.size_of(&input), input, expected }))
    }

    /// An input, and its answer if that comes with it.
    fn make(&mut self, family: usize, size: u64) -> Result<(Input, Option<Answer>), Fault> {
        let mut random = ChaCha8Rng::seed_from_u64(size);
        let input = match &self.families[family] {
            (name, Source::Game(game)) => {
                let (arguments, answer) = game.probe(&mut random, name, size as usize);
                return Ok((Input::of(arguments), Some(Answer::of(answer))));
            }
            (_, Source::Generator { seed, args }) => self.toolbox.probe_input(*seed, size, args)?,
            (_, Source::Rules(shape)) => {
                let grown =
                    self.domain.as_ref().and_then(|domain| domain.grown(*shape, size as usize, &self.growing()));
                let grown = grown.map(Input::of).filter(|input| self.is_near(input, size));
                let input = grown.ok_or(Fault::Author("the rules allow none".to_owned()))?;
                // A validator may know more than the rules, so it is asked at every size.
                if !self.problem.validators.is_empty() {
                    self.toolbox.validate(&input)?.map_err(Fault::Author)?;
                }
                input
            }
        };
        Ok((input, None))
    }

    /// Whether the largest of what grows is within a factor of two of `size`. The rules may have held it elsewhere.
    fn is_near(&self, input: &Input, size: u64) -> bool {
        let measure = |index: usize| match &input.arguments()[index] {
            Value::Array(items) => items.iter().filter(|item| **item != Value::Null).count() as u64,
            other => Input::of(vec![other.clone()]).size(None),
        };
        let reached = self.growing().into_iter().map(measure).max().unwrap_or_else(|| self.size_of(input));
        (size / 2..=2 * size).contains(&reached)
    }
}

/// A tool that fails on one size only ends the measuring there, so its fault becomes the inner error.
fn authors_apart<T>(made: Result<T, Fault>) -> Result<Result<T, String>, Fault> {
    match made {
        Err(Fault::Author(why)) => Ok(Err(why)),
        made => made.map(Ok),
    }
}

fn function(problem: &Prepared) -> Option<&Function> {
    problem.signature.as_ref().and_then(Signature::function)
}
