//! Whose each file is. What is stated comes first, then a folder's name, then the words of a flat name.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::downloads::Stated;
use super::entry::{Context, Entry, cut_out};
use super::names::{Name, Role, key, names_of, squashed, without_ending};
use super::people::{Reading, read_together};
use super::roster::Roster;
use crate::files::is_zip;
use crate::problem::{Evidence, Header};

/// Gives each entry its owner, where one can be told.
pub fn assign<'a>(entries: &mut [Entry<'a>], roster: &mut Roster, context: Context<'a>) {
    for entry in entries.iter_mut() {
        if let Some(id) = entry.assignment.and_then(|it| it.candidate.as_ref()) {
            (entry.owner, entry.reason) = (Some(roster.admit(id)), "`files` in session.toml".to_owned());
        }
    }
    state_form_uploads(entries, context);
    by_statement(entries, roster);
    by_folder(entries, roster, context);
    by_words(entries, roster, context);
    by_beginning(entries, roster);
}

/// Google Forms adds ` - Full Name` to an upload's name. People write `Ann Doe - greedy.py` too, so
/// the end is a person only if some file shows that the beginning is none.
fn state_form_uploads<'a>(entries: &mut [Entry<'a>], context: Context<'a>) {
    let mut uploads = Vec::new();
    let mut people = HashSet::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, it)| it.stated.is_none()) {
        let Some(name) = flat_name(entry) else { continue };
        let Some((own, end)) = without_ending(name).rsplit_once(" - ") else { continue };
        let [before, after] = [own, end].map(|text| Name::read(text, entry.header()));
        let [run] = &after.runs()[..] else { continue };
        let tells_problem = |name: &Name| name.words.iter().any(|it| matches!(it.role, Role::Problem | Role::Number));
        if after.is_all_remarks(run) || tells_problem(&after) || run.start > 0 {
            continue;
        }
        let person = after.written(run);
        let is_full_name = person.contains(' ') && person.split(' ').all(|word| word.starts_with(char::is_uppercase));
        if before.runs().is_empty() || (is_full_name && tells_problem(&before)) {
            people.insert(key(person));
        }
        let own = format!("{own}{}{}", &end[after.bytes(run).end..], &name[without_ending(name).len()..]);
        let source = "the end of its name".to_owned();
        uploads.push((at, is_full_name, Stated { source, candidate: person.to_owned(), own, ..Stated::default() }));
    }
    let starts: HashSet<String> = uploads.iter().map(|(_, _, it)| key(without_ending(&it.own))).collect();
    let is_form = !people.is_empty() && people.is_disjoint(&starts);
    for (at, is_full_name, stated) in uploads {
        if people.contains(&key(&stated.candidate)) || (is_form && is_full_name) {
            let entry = &mut entries[at];
            if entry.home.is_some() {
                entry.heading.clone_from(&stated.own);
            } else {
                entry.own.clone_from(&stated.own);
            }
            entry.stated = Some(stated);
            entry.identify(context);
        }
    }
}

/// The name of a flat file, or of the zip that it came in.
fn flat_name<'e>(entry: &'e Entry) -> Option<&'e str> {
    match &entry.home {
        None => entry.name.rsplit('/').next(),
        Some(home) => home.rsplit('/').next().filter(|name| is_zip(name)),
    }
}

fn by_statement(entries: &mut [Entry], roster: &mut Roster) {
    // Moodle numbers people anew for each assignment, so accounts compare only within one download.
    let download =
        |entry: &Entry| entry.home.as_ref().unwrap_or(&entry.name).rsplit_once('/').map(|it| it.0.to_owned());
    let mut accounts: HashMap<_, BTreeSet<String>> = HashMap::new();
    let mut names = HashMap::new();
    for entry in entries.iter() {
        if let Some(stated) = entry.stated.as_ref().filter(|it| !it.account.is_empty()) {
            let name = names.entry((download(entry), key(&stated.account))).or_insert(stated.candidate.clone());
            accounts.entry((download(entry), key(name))).or_default().insert(key(&stated.account));
        }
    }
    for entry in entries.iter_mut().filter(|entry| entry.owner.is_none()) {
        let Some(Stated { source, candidate, account, .. }) = &entry.stated else { continue };
        let name = names.get(&(download(entry), key(account))).unwrap_or(candidate);
        let has_namesake = accounts.get(&(download(entry), key(name))).is_some_and(|all| all.len() > 1);
        let by_name = roster.listed(name).filter(|_| !has_namesake);
        entry.owner = Some(match by_name.or_else(|| roster.listed(account)) {
            Some(place) => place,
            None if has_namesake => {
                entry.doubts.push(format!("several accounts are called {name}, and were kept apart"));
                roster.admit(&format!("{name} {account}"))
            }
            None => roster.admit(name),
        });
        entry.reason.clone_from(source);
    }
}

/// A folder is named after its candidate. Only a problem's name and what all folders share are taken from it.
fn by_folder<'a>(entries: &mut [Entry<'a>], roster: &mut Roster, context: Context<'a>) {
    let mut folders: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, it)| it.owner.is_none()) {
        if let Some(folder) = entry.home.as_ref().and_then(|it| it.rsplit('/').next()).filter(|it| !is_zip(it)) {
            folders.entry(folder.to_owned()).or_default().push(at);
        }
    }
    let mut names = Vec::new();
    for folder in folders.keys() {
        let mut name = Name::plain(folder);
        for problem in context.library.named_in(folder) {
            name.mark_mentions(&names_of(problem));
        }
        names.push(name);
    }
    let is_cut: Vec<bool> = names.iter().map(|it| it.words.iter().any(|word| word.role != Role::Free)).collect();
    let readings = read_together(names, roster);
    for (((folder, held), reading), is_cut) in folders.iter().zip(readings).zip(is_cut) {
        let is_telling =
            |it: &Reading| is_cut || it.bytes.start > 0 && it.doubt.is_none() || roster.listed(&it.person).is_some();
        let reading = reading.filter(|it| roster.listed(folder).is_none() && is_telling(it));
        let Reading { person, doubt, .. } = reading.unwrap_or(Reading { person: folder.clone(), ..Reading::default() });
        let inner: Vec<_> = held.iter().map(|at| listed_inside(&entries[*at], roster)).collect();
        let is_group = roster.listed(&person).is_none() && inner.iter().any(Option::is_some);
        for (at, inner) in held.iter().zip(inner) {
            let entry = &mut entries[*at];
            if let Some(place) = inner.filter(|_| is_group) {
                entry.doubts.push(format!("`{folder}` is nobody on the roster, so the name inside it decided"));
                (entry.owner, entry.reason) = (Some(place), "the roster's name in its path".to_owned());
                if entry.is_link {
                    entry.content = Err("the link may lead outside the candidate's own files".to_owned());
                }
            } else {
                (entry.owner, entry.reason) = (Some(roster.admit(&person)), format!("the folder `{folder}`"));
                entry.doubts.extend(doubt.clone());
            }
        }
    }
}

/// The listed candidate after whom the next folder or file down is named.
fn listed_inside(entry: &Entry, roster: &Roster) -> Option<usize> {
    let next = entry.own.split('/').next()?;
    let name = Name::read(if entry.own.contains('/') { next } else { without_ending(next) }, entry.header());
    name.runs().iter().filter(|run| !name.is_all_remarks(run)).find_map(|run| roster.listed(name.written(run)))
}

/// Flat files and zips.
fn by_words<'a>(entries: &mut [Entry<'a>], roster: &mut Roster, context: Context<'a>) {
    let mut items: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, it)| it.owner.is_none()) {
        if entry.home.is_some() || entry.is_gradable {
            items.entry(entry.home.clone().unwrap_or(entry.name.clone())).or_default().push(at);
        }
    }
    let mut names = Vec::new();
    for (path, held) in &items {
        let stem = without_ending(path.rsplit('/').next().unwrap_or(path));
        let told: Vec<&Header> = held.iter().filter_map(|at| entries[*at].header()).collect();
        let named = context.library.named_in(stem);
        let agreed = named.iter().find(|it| told.is_empty() || told.iter().any(|other| other.id == it.id));
        let only_set =
            context.set.first().filter(|_| context.set.len() == 1).and_then(|id| context.library.find(id).ok());
        let is_listed = roster.listed(stem).is_some();
        let problem = agreed.or(told.first()).copied().or(only_set);
        names.push(if is_listed { Name::plain(stem) } else { Name::read(stem, problem) });
    }
    for ((path, held), reading) in items.iter().zip(read_together(names, roster)) {
        let name = path.rsplit('/').next().unwrap_or(path);
        for at in held {
            let entry = &mut entries[*at];
            let whole = || Reading { person: without_ending(name).to_owned(), ..Reading::default() };
            let Some(reading) = reading.clone().or(entry.home.is_some().then(whole)) else { continue };
            if entry.home.is_some() {
                entry.heading = format!("{}{}", &path[..path.len() - name.len()], cut_out(name, reading.bytes));
            } else {
                entry.own = cut_out(name, reading.bytes);
            }
            // A person's name or number may have looked like a problem's.
            entry.identify(context);
            entry.reason = format!("`{}` in the name", reading.person);
            entry.doubts.extend(reading.doubt);
            let is_work = entry.home.is_some() || entry.problem.as_ref().is_ok_and(|(_, it)| *it != Evidence::OnlyOne);
            if is_work || roster.known(&reading.person).is_some() {
                entry.owner = Some(roster.admit(&reading.person));
            } else {
                entry.stranger = Some(reading.person);
            }
        }
    }
}

/// A flat file that shows no problem, such as `c01_graph.py` or `c01_cv.pdf`, goes with the candidate whose name begins it.
pub fn by_beginning(entries: &mut [Entry], roster: &Roster) {
    for entry in entries.iter_mut().filter(|entry| entry.owner.is_none()) {
        let file = entry.name.rsplit('/').next().unwrap_or_default();
        let name = Name::plain(without_ending(file));
        for span in (1..=name.words.len()).rev().map(|end| 0..end) {
            if let Some(place) = roster.known(name.written(&span)) {
                (entry.owner, entry.own) = (Some(place), cut_out(file, name.bytes(&span)));
                break;
            }
        }
    }
}

/// For each unlisted candidate, what there is to doubt about their name.
pub fn doubts_about_names(roster: &Roster) -> HashMap<usize, String> {
    let places = 0..roster.candidates.len();
    let sorted = |place: usize| {
        let mut words: Vec<String> = Name::plain(roster.id(place)).words.iter().map(|it| squashed(&it.text)).collect();
        words.sort();
        words.join(" ")
    };
    let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
    for place in places.clone() {
        for spelling in [sorted(place), squashed(roster.id(place))] {
            alike.entry(spelling).or_default().push(place);
        }
    }
    let mut doubts = HashMap::new();
    for place in places.filter(|place| !roster.is_listed(*place)) {
        let (id, name) = (roster.id(place), Name::plain(roster.id(place)));
        let mut others: Vec<usize> = name.spans().iter().filter_map(|span| roster.known(name.written(span))).collect();
        others.extend(alike[&sorted(place)].iter().chain(&alike[&squashed(id)]));
        // A zip's names that are not UTF-8 are read as an old DOS would, which draws boxes.
        if id.contains(|c| ('\u{2500}'..='\u{259f}').contains(&c)) {
            doubts.insert(
                place,
                format!("the name `{id}` is garbled, as the zip's names are not UTF-8; unpack it where it was made"),
            );
        } else if roster.is_shared(id) {
            doubts.insert(place, format!("several people on the roster are called {id}"));
        } else if let Some(other) = others.into_iter().find(|other| *other != place) {
            doubts.insert(place, format!("{id} was kept apart from {}, who may be the same person", roster.id(other)));
        }
    }
    doubts
}
