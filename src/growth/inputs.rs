//! A problem's families of inputs, at any size, with their answers.

use std::collections::HashMap;
use std::rc::Rc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::typed::{self, Maker, Pattern};
use crate::games::Game;
use crate::problem::{Bound, Constraints, Fault, Prepared, Toolbox};
use crate::runner::Engine;
use crate::text::Fingerprint;
use crate::value::{Answer, Function, Input, Signature, Value};

/// Unless a problem sets `max_size`, no input is longer: it would take longer to make than to solve.
const LONGEST: u64 = 1 << 17;
/// The same for a size that is only a number.
const HIGHEST: u64 = 1 << 22;
/// The seeds that stand for families where a generator has no named ones.
const SEEDS: u64 = 4;

/// Where a family's inputs come from.
enum Source {
    Generator { seed: u64, args: Vec<String> },
    Game(Game),
    Types(Pattern),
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
    made: HashMap<(usize, u64), Result<Rc<Probe>, String>>,
}

impl<'e> Inputs<'e> {
    /// Those of the problem's generator, else of its game, else of its types.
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
        } else if let Some(function) = function(problem) {
            let patterns = typed::patterns(function).into_iter();
            families.extend(patterns.map(|(name, pattern)| (name.to_owned(), Source::Types(pattern))));
        }
        Inputs { problem, toolbox: Toolbox::new(engine, problem), families, made: HashMap::new() }
    }

    /// The names of the families.
    pub fn names(&self) -> Vec<String> {
        self.families.iter().map(|(name, _)| name.clone()).collect()
    }

    /// A hash of all that decides the inputs and their answers.
    pub fn identity(&self) -> Result<Fingerprint, Fault> {
        let problem = self.problem;
        let plan = (self.names(), &problem.growth.grows, self.largest(), format!("{:?}", problem.constraints));
        Ok(self.toolbox.probes_identity()?.with_json(&plan))
    }

    /// The indices of the parameters that grow: the named one, else all with a length, else all.
    fn growing(&self) -> Vec<usize> {
        let Some(Function { params, .. }) = function(self.problem) else { return Vec::new() };
        let any_length = params.iter().any(|param| typed::has_length(&param.ty));
        let grows = |index: &usize| match &self.problem.growth.grows {
            Some(name) => params[*index].name == *name,
            None => !any_length || typed::has_length(&params[*index].ty),
        };
        (0..params.len()).filter(grows).collect()
    }

    /// The largest size: the problem's `max_size`, else what its constraints allow, else that of its largest case.
    pub fn largest(&self) -> u64 {
        let problem = self.problem;
        if let Some(size) = problem.growth.max_size {
            return size;
        }
        let declared = |index: usize| {
            let constraints = problem.constraints.get(index)?;
            if typed::has_length(&function(problem)?.params[index].ty) {
                return Some(LONGEST.min(*constraints.max_length.first()? as u64));
            }
            Some(HIGHEST.min(match constraints.max? {
                Bound::Int(number) => number.max(1) as u64,
                Bound::Float(number) => number as u64,
            }))
        };
        let of_cases = || problem.cases.iter().map(|case| self.size_of(&case.input).min(LONGEST)).max();
        self.growing().into_iter().filter_map(declared).min().or_else(of_cases).unwrap_or(1)
    }

    fn size_of(&self, input: &Input) -> u64 {
        match self.growing()[..] {
            [only] => Input::Arguments(input.arguments()[only..=only].to_vec()).size(None),
            _ => self.problem.size_of(input),
        }
    }

    /// A family's input of this size. The inner error says why there is none.
    pub fn get(&mut self, family: usize, size: u64) -> Result<Result<Rc<Probe>, String>, Fault> {
        if let Some(known) = self.made.get(&(family, size)) {
            return Ok(known.clone());
        }
        let made = match self.make(family, size) {
            Ok((input, expected)) => Ok(Rc::new(Probe { actual_size: self.size_of(&input), input, expected })),
            Err(Fault::Author(why)) => Err(why),
            Err(fault) => return Err(fault),
        };
        self.made.insert((family, size), made.clone());
        Ok(made)
    }

    fn make(&mut self, family: usize, size: u64) -> Result<(Input, Option<Answer>), Fault> {
        let mut random = ChaCha8Rng::seed_from_u64(size);
        let input = match &self.families[family] {
            (name, Source::Game(game)) => {
                let (arguments, answer) = game.probe(&mut random, name, size as usize);
                return Ok((Input::Arguments(arguments), Some(Answer::Value(answer))));
            }
            (_, Source::Generator { seed, args }) => self.toolbox.probe_input(*seed, size, args)?,
            (_, Source::Types(pattern)) => {
                let arguments = self.by_types(&mut random, *pattern, size as usize);
                let input = Input::Arguments(arguments.ok_or(Fault::Author("the constraints allow none".to_owned()))?);
                // A validator may know rules that the types do not, so it is asked at every size.
                if !self.problem.validators.is_empty() {
                    self.toolbox.validate(&input)?.map_err(Fault::Author)?;
                }
                input
            }
        };
        let has_answers = self.problem.reference.is_some() && self.problem.game().is_none();
        let expected = if has_answers { Some(self.toolbox.probe_answer(&input)?) } else { None };
        Ok((input, expected))
    }

    fn by_types(&self, random: &mut ChaCha8Rng, pattern: Pattern, size: usize) -> Option<Vec<Value>> {
        let (growing, none, mut arguments) = (self.growing(), Constraints::default(), Vec::new());
        for (index, param) in function(self.problem)?.params.iter().enumerate() {
            let constraints = self.problem.constraints.get(index).unwrap_or(&none);
            let size = growing.contains(&index).then_some(size);
            arguments.push(Maker { random, constraints, pattern }.argument(&param.ty, size)?);
        }
        Some(arguments)
    }
}

fn function(problem: &Prepared) -> Option<&Function> {
    problem.signature.as_ref().and_then(Signature::function)
}
