//! Inputs for measuring growth, and the reference's answers to them. Both are kept in the cache.

use super::memo::Memo;
use super::{Fault, Mishap, Toolbox, recipes};
use crate::problem::{Reference, read_example};
use crate::runner::{CaseLimits, Recognised};
use crate::text::Fingerprint;
use crate::value::{Answer, Input, Reading};

impl Toolbox<'_> {
    /// A hash of the generator and the reference.
    pub fn probes_identity(&self) -> Result<Fingerprint, Fault> {
        let (engine, problem) = (self.engine, self.problem);
        let mut hash = Fingerprint::default().with("probes").with(problem.marking_hash());
        if let Some(tool) = &problem.generator {
            let identity = problem.recognise_tool(engine, &tool.path)?.identity(engine);
            hash = hash.with(identity.map_err(|why| Fault::unbuilt(&tool.path, why))?.finish()).with_json(&tool.args);
        }
        if let Some(Reference::File(file)) = &problem.reference {
            let recognised = Recognised::of(engine, &problem.open(file)?, problem.signature.as_ref());
            let identity = recognised.and_then(|it| it.identity(engine));
            hash = hash.with(identity.map_err(|why| Fault::unbuilt(file, why))?.finish());
        }
        Ok(hash)
    }

    /// What the generator prints for `SEED SIZE ARGS...`. It may lie beyond the constraints.
    pub fn probe_input(&mut self, seed: u64, size: u64, args: &[String]) -> Result<Input, Fault> {
        let key = Fingerprint::default().with_json(&(seed, size, args)).finish();
        let printed = self.remembered(&key, |toolbox| toolbox.run_generator(seed, size, args))?;
        match &self.problem.signature {
            None => Ok(Input::Text(printed.to_stdout())),
            Some(signature) => {
                Ok(read_example(&printed.to_stdout().to_text()?, Some(signature)).map_err(Fault::Author)?.0)
            }
        }
    }

    fn run_generator(&mut self, seed: u64, size: u64, args: &[String]) -> Result<Result<Answer, Mishap>, Fault> {
        let mut tool = self.problem.generator.clone().ok_or(Fault::Author("there is no generator".to_owned()))?;
        tool.args.extend_from_slice(args);
        let worker = match &mut self.generator {
            Some(worker) => worker,
            slot => slot.insert(self.problem.start_tool(self.engine, &tool.path, CaseLimits::TOOL, &[])?),
        };
        let printed = recipes::run_generator(worker, &tool, seed, size)?;
        Ok(printed.map(Answer::Text).map_err(|it| Mishap { why: recipes::blame(&tool, seed, size, &it.why), ..it }))
    }

    /// The reference's answer.
    pub fn probe_answer(&mut self, input: &Input) -> Result<Answer, Fault> {
        match (self.remembered(&input.fingerprint()?, |toolbox| toolbox.ask_reference(input))?, &self.problem.signature)
        {
            (Answer::Text(text), Some(signature)) => {
                let read = signature.read_answer(input.arguments(), &text.to_text()?, Reading::Returned);
                read.map(Answer::of).map_err(Fault::Author)
            }
            (answer, _) => Ok(answer),
        }
    }

    /// The text that is kept under `key`, or else what `find` gives. A time-out is kept too, since a slow
    /// reference would otherwise use up its time limit for every submission. A crash never is.
    fn remembered(
        &mut self,
        key: &str,
        find: impl FnOnce(&mut Self) -> Result<Result<Answer, Mishap>, Fault>,
    ) -> Result<Answer, Fault> {
        let mut memo = Memo::open(self.engine, self.probes_identity()?)?;
        let failure_key = format!("{key}-time-out");
        if let Some(text) = memo.output(key) {
            return Ok(Answer::Text(text));
        }
        if let Some(why) = memo.output(&failure_key) {
            return Err(Fault::Author(why.to_text()?.to_string()));
        }
        let found = find(self)?;
        // What cannot be kept is found again next time.
        let is_kept = match &found {
            Ok(answer) => memo.keep(key, &answer.to_stdout()).is_ok(),
            Err(Mishap { why, is_time_out: true }) => memo.keep(&failure_key, &why.clone().into()).is_ok(),
            Err(_) => false,
        };
        if is_kept {
            memo.save();
        }
        Ok(found?)
    }
}
