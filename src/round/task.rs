//! A problem of the round. It is prepared once, and again only after its files have changed.

use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::{News, Refusal, Round, lock};
use crate::problem::{Case, Group, Header, Prepared, Problem, Selection, Toolbox, Validity};
use crate::report::html::Sample;
use crate::runner::Engine;
use crate::service::prepare;
use crate::value::{Answer, Input, Value};

/// A problem of the round.
pub struct Task {
    pub header: Header,
    /// Changes when one of its files does.
    pub stamp: u64,
    /// How many of its parts are open, if that is not all.
    open_parts: Option<usize>,
    /// The same problem with one part open, with two, and so on.
    earlier: Vec<Arc<Task>>,
    /// The problem with only its visible cases.
    visible: Mutex<Option<Arc<Problem>>>,
    samples: Mutex<Option<Arc<Prepared>>>,
    whole: Arc<Mutex<Option<Arc<Prepared>>>>,
    pub brief: Mutex<Option<Arc<Brief>>>,
}

/// All that a candidate is given. It says what a handout does.
#[derive(Serialize)]
pub struct Brief {
    pub statement_html: String,
    /// What to write, in no particular language.
    pub task: String,
    pub limits: String,
    pub samples: Vec<Sample>,
    /// Those that are installed and can serve this problem.
    pub languages: Vec<Starter>,
}

/// What a candidate starts from in one language.
#[derive(Serialize)]
pub struct Starter {
    pub id: String,
    pub name: String,
    pub code: String,
    /// What the code's file is called in an error's message.
    pub file: String,
}

impl Task {
    pub fn new(header: Header, stamp: u64) -> Task {
        let whole = Arc::default();
        let task = |open_parts, earlier| {
            let (visible, samples, brief) = Default::default();
            Task {
                header: header.clone(),
                stamp,
                open_parts,
                earlier,
                visible,
                samples,
                whole: Arc::clone(&whole),
                brief,
            }
        };
        task(None, (1..header.parts).map(|count| Arc::new(task(Some(count), Vec::new()))).collect())
    }

    /// This problem as it is shown and run while `count` of its parts are open. Grading always takes the whole.
    pub fn up_to_part(self: Arc<Self>, count: usize) -> Arc<Task> {
        self.earlier.get(count.saturating_sub(1)).cloned().unwrap_or(self)
    }

    pub fn id(&self) -> &str {
        &self.header.id
    }
}

impl Round {
    /// The problem without its hidden cases.
    pub(super) fn visible(&self, task: &Task) -> anyhow::Result<Arc<Problem>> {
        once(&task.visible, || {
            let problem = self.service.library()?.load_visible(task.id())?;
            // Parts may just have been added to its file, and are then closed too.
            Ok(problem.up_to_part(task.open_parts.unwrap_or(task.header.parts)))
        })
    }

    /// The problem, ready to run on its samples.
    pub(super) fn samples(&self, task: &Task) -> anyhow::Result<Arc<Prepared>> {
        once(&task.samples, || {
            let problem = Problem::clone(&*self.visible(task)?);
            if problem.case_count() == 0 {
                return Err(Refusal::Invalid("this problem has no samples; run on your own input".to_owned()).into());
            }
            Ok(Prepared::new(&self.engine, problem, &Selection::Visible, None)?)
        })
    }

    /// The problem, ready to grade with.
    pub(super) fn whole(&self, task: &Task) -> anyhow::Result<Arc<Prepared>> {
        once(&task.whole, || {
            let problem = self.service.library()?.load(task.id())?;
            self.call(|caller| prepare(&self.engine, problem, &Selection::All, None, caller))
        })
    }

    /// The problem with one case, which has the input in `text` and no real answer. The right one is never worked out,
    /// because a candidate could then ask for the answers to hidden cases.
    pub(super) fn on_input(&self, engine: &Engine, task: &Task, text: &str) -> anyhow::Result<Prepared> {
        let mut problem = Problem::clone(&*self.visible(task)?);
        let invalid = |why| Refusal::Invalid(format!("invalid input: {why}"));
        let (input, _) = problem.read_input(text).map_err(invalid)?;
        // A trace quotes the validator's source, which may work out the answer.
        let refusal = match Toolbox::new(engine, &problem).examine(&input)? {
            Validity::Valid => None,
            Validity::Refused { open, .. } if open.is_empty() => Some("it breaks a rule of the problem".to_owned()),
            Validity::Refused { open, .. } => Some(open),
            Validity::Unknown(why) => {
                (self.tell)(News::Note(&format!("warning: {}: on a candidate's own input, {why}", task.id())));
                Some("it could not be checked; write it in the form of the samples, or tell the interviewer".to_owned())
            }
        };
        if let Some(why) = refusal {
            return Err(invalid(why).into());
        }
        let expected = Some(match input {
            Input::Text(_) => Answer::Text(String::new().into()),
            Input::Arguments(_) => Answer::of(Value::Null),
        });
        problem.cases = vec![Case { id: "input/given".to_owned(), expected, ..problem.case_for(input)? }];
        problem.groups = vec![Group { visible: true, ..Group::unlisted("input") }];
        problem.recipes.clear();
        problem.definition.reference = None;
        problem.definition.solutions.clear();
        problem.definition.checker = None;
        problem.definition.validators.clear();
        Ok(Prepared::new(engine, problem, &Selection::All, None)?)
    }
}

/// What `slot` holds, which is made if need be while others wait. A failure is not remembered.
pub fn once<T>(slot: &Mutex<Option<Arc<T>>>, make: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<Arc<T>> {
    let mut slot = lock(slot);
    match &*slot {
        Some(made) => Ok(made.clone()),
        None => Ok(slot.insert(Arc::new(make()?)).clone()),
    }
}
