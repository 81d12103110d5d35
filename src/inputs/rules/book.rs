//! Holding an input against all the rules, and saying what breaks one.

use std::collections::HashSet;

use super::datum::Datum;
use super::evaluate::{Binding, Data};
use super::rule::{CALL, Each, Expr, Part, Place, Rule, Test};
use super::slots::Layout;
use super::wording::Wording;
use crate::text::shorten;
use crate::value::Value;

/// The rules of one signature.
#[derive(Debug, Clone)]
pub struct Rulebook {
    pub layout: Layout,
    /// Those on the arguments alone.
    pub rules: Vec<Rule>,
    pub on_answer: Vec<Rule>,
    /// The slots that `rules` mention. Others are not worth taking from an input.
    mentioned: Vec<usize>,
}

impl Rulebook {
    pub fn new(layout: Layout, all: Vec<Rule>) -> Rulebook {
        let (mut rules, mut on_answer) = (Vec::new(), Vec::new());
        for rule in all {
            let list = if rule.slots().iter().all(|slot| *slot < layout.inputs) { &mut rules } else { &mut on_answer };
            if !list.contains(&rule) {
                list.push(rule);
            }
        }
        Rulebook { layout, mentioned: rules.iter().flat_map(Rule::slots).collect(), rules, on_answer }
    }

    /// Which rule canonical `arguments` break, if any.
    pub fn check(&self, arguments: &[Value]) -> Result<(), String> {
        let data = Data::of(&self.layout, arguments, |slot| self.mentioned.contains(&slot));
        self.rules.iter().try_for_each(|rule| self.hold(rule, &data, arguments))
    }

    /// Which rule the `answer` to `arguments` breaks, if any.
    pub fn check_answer(&self, arguments: &[Value], answer: &Value) -> Result<(), String> {
        if self.on_answer.is_empty() || *answer == Value::Null {
            return Ok(());
        }
        let is_wanted = |slot| self.on_answer.iter().any(|rule| rule.slots().contains(&slot));
        let mut data = Data::of(&self.layout, arguments, is_wanted);
        data.slots.extend(self.layout.slots[self.layout.inputs..].iter().map(|slot| slot.project(answer)));
        self.on_answer.iter().try_for_each(|rule| self.hold(rule, &data, arguments))
    }

    fn hold(&self, rule: &Rule, data: &Data, arguments: &[Value]) -> Result<(), String> {
        let detail = match rule {
            Rule::Each(each) => data.breaches(each, 1).first().map(|binding| self.culprits(each, data, binding)),
            Rule::Outline(slot, outline) => {
                let given = self.layout.given(*slot, &self.layout.calls(arguments));
                let node = self.layout.slots[*slot].node();
                node.filter(|node| !given.iter().all(|value| outline.holds(node, value))).map(|_| String::new())
            }
            _ => (!data.obeys(rule)).then(String::new),
        };
        let Some(detail) = detail else { return Ok(()) };
        let text = Wording(&self.layout).rules(std::slice::from_ref(rule));
        Err(format!(
            "it breaks the rule `{}`{}{detail}",
            shorten(&text, 200),
            if detail.is_empty() { "" } else { ": " }
        ))
    }

    /// The values that break `rule` at `binding`.
    fn culprits(&self, rule: &Each, data: &Data, binding: &Binding) -> String {
        let mut parts: Vec<_> = rule.test.mentions().into_iter().filter(|it| !it.1).map(|it| it.0).collect();
        let mut elements = Vec::new();
        if let Test::Has(place, property) = &rule.test {
            let flaw = data.locate(place, binding).and_then(|list| property.flaw(list.items()));
            elements.extend(flaw.unwrap_or_default().into_iter().map(|at| place.column(at)));
        }
        if !elements.is_empty() {
            parts = elements.iter().map(Part::Item).collect();
        }
        let mut said: Vec<_> = parts.into_iter().filter_map(|part| self.describe(part, data, binding)).collect();
        if let Test::Compare(left, _, right) = &rule.test {
            for total in [left, right].into_iter().filter(|side| matches!(side, Expr::Over(..) | Expr::Count(_))) {
                let value = data.value(total, binding).and_then(|value| value.int());
                said.extend(value.map(|value| format!("{} is {value}", Wording(&self.layout).term(total))));
            }
        }
        said.dedup();
        let method = rule.driver.as_ref().map_or(0, |driver| self.layout.slots[driver.slot].call);
        let nth = binding.iter().find(|(name, _)| *name == CALL).map(|(_, nth)| *nth);
        let call = nth.and_then(|nth| (0..data.calls.len()).filter(|at| data.calls[*at] == method).nth(nth));
        let call = call.map(|at| format!(" in call {}, \"{}\"", at + 1, self.layout.call_name(method)));
        said.join(", and ") + &call.unwrap_or_default()
    }

    fn describe(&self, part: Part, data: &Data, binding: &Binding) -> Option<String> {
        let place = part.place()?;
        let (datum, slot) = (data.locate(place, binding)?, &self.layout.slots[place.slot]);
        let steps = data.path(place, binding)?.into_iter().map(|at| Expr::Int(at as i128));
        let mut found = Place { slot: place.slot, path: steps.collect() };
        // A node's position in the order of the rules would mean nothing to a reader.
        if let Some(depth) = slot.node_depth().filter(|depth| slot.is_linked() && *depth < found.path.len()) {
            found.path[depth] = found.above(depth).each().path.pop()?;
        }
        let (term, value) = match part {
            Part::Length(_) => (Expr::Length(found), datum.items().len().to_string()),
            _ if slot.is_linked() && Some(place.path.len()) <= slot.node_depth() => return None,
            _ => (Expr::Item(found), datum.to_value(self.layout.type_at(place)?)?.to_string()),
        };
        Some(format!("{} is {}", Wording(&self.layout).term(&term), shorten(&value, 40)))
    }
}

impl Data {
    /// Whether `rule` holds, as far as slots can show it. The links between nodes are not in them.
    pub fn obeys(&self, rule: &Rule) -> bool {
        match rule {
            Rule::Each(each) => self.breaches(each, 1).is_empty(),
            Rule::Apart(places) => {
                let mut seen = HashSet::new();
                places.iter().flat_map(|place| self.all(place)).all(|datum| seen.insert(datum))
            }
            Rule::Among { item, family, is_in } => {
                let members: HashSet<_> = self.all(family).into_iter().collect();
                self.all(item).iter().all(|item| members.contains(item) == *is_in)
            }
            Rule::Anagrams(a, b) => {
                let [a, b] = [a, b].map(|place| {
                    let mut items = self.all(place).into_iter().flat_map(Datum::items).collect::<Vec<_>>();
                    items.sort_unstable();
                    items
                });
                a == b
            }
            Rule::Edges { slot, graph, first, last } => {
                let last = self.value(last, &Binding::new()).and_then(|last| last.int());
                last.is_none_or(|last| graph.holds(self.slots[*slot].items(), *first, last))
            }
            Rule::Calls { methods, most } => self.calls.iter().filter(|call| methods.contains(call)).count() <= *most,
            Rule::Rising { slots, is_strict } => {
                let series = self.series(slots).into_iter().filter_map(|(slot, nth)| self.slots[slot].at(&[nth]));
                series.is_sorted_by(|a, b| a < b || (!is_strict && a == b))
            }
            Rule::Outline(..) | Rule::Guarded(_) | Rule::Directed(_) => true,
        }
    }

    /// The elements of these slots, each of which is given with its method, in the order of the calls.
    pub fn series(&self, slots: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let (mut made, mut series) = (vec![0; slots.len()], Vec::new());
        for call in &self.calls {
            if let Some(at) = slots.iter().position(|(_, method)| method == call) {
                series.push((slots[at].0, made[at]));
                made[at] += 1;
            }
        }
        series
    }
}
