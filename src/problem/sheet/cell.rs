//! Undoing what a spreadsheet does to a cell: it translates truth values, and groups and rounds numbers.

use crate::problem::{Case, Definition};
use crate::value::{Answer, Signature, Type, Value};

/// True and false, as spreadsheets in other languages save them.
const TRUTHS: [(&str, &str); 16] = [
    ("TRUE", "FALSE"),
    ("WAHR", "FALSCH"),
    ("VRAI", "FAUX"),
    ("VERDADERO", "FALSO"),
    ("VERDADEIRO", "FALSO"),
    ("VERO", "FALSO"),
    ("WAAR", "ONWAAR"),
    ("SANT", "FALSKT"),
    ("SAND", "FALSK"),
    ("SANN", "USANN"),
    ("TOSI", "EPÄTOSI"),
    ("PRAWDA", "FAŁSZ"),
    ("PRAVDA", "NEPRAVDA"),
    ("IGAZ", "HAMIS"),
    ("DOĞRU", "YANLIŞ"),
    ("ИСТИНА", "ЛОЖЬ"),
];
/// What groups digits and is never a decimal mark.
const SPACERS: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\'', '’'];
/// The digits of a number that a spreadsheet keeps.
const DIGITS_KEPT: usize = 15;

/// How one sheet writes its numbers.
#[derive(Clone, Copy)]
pub(super) struct Locale {
    /// The decimal mark, where the sheet leaves no doubt of it.
    mark: Option<char>,
    has_semicolons: bool,
}

impl Locale {
    /// Goes by the answers that can be read in one way only, and else by the delimiter.
    pub fn of<'a>(answers: impl Iterator<Item = &'a str>, delimiter: u8) -> Locale {
        let (mut point, mut comma) = (false, false);
        for answer in answers {
            let (with_point, with_comma) = (number(answer, '.').is_some(), number(answer, ',').is_some());
            point |= with_point && !with_comma;
            comma |= with_comma && !with_point;
        }
        let mark = match (point, comma) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            (false, false) if delimiter == b',' => Some('.'),
            _ => None,
        };
        Locale { mark, has_semicolons: delimiter == b';' }
    }

    /// `cell` with a decimal point and no grouping; `None` if it is no number.
    fn plain_number(self, cell: &str, is_whole: bool) -> Result<Option<String>, String> {
        let (with_point, with_comma) = match (number(cell, '.'), number(cell, ',')) {
            (Some(with_point), Some(with_comma)) if with_point != with_comma => (with_point, with_comma),
            (with_point, with_comma) => return Ok(with_point.or(with_comma)),
        };
        // It is like `1,234` or `1.234`: one mark, before three digits.
        let (decimal, grouped) =
            if cell.contains('.') { (&with_point, &with_comma) } else { (&with_comma, &with_point) };
        let chosen = match self.mark {
            Some(mark) if cell.contains(mark) => decimal,
            Some(_) => grouped,
            None if is_whole && !cell.ends_with("000") => grouped,
            None if !is_whole && (self.has_semicolons || cell.contains('.')) => decimal,
            None => {
                return Err(format!(
                    "`{cell}` could be {decimal} or {grouped}; make the spreadsheet save it without grouping"
                ));
            }
        };
        Ok(Some(chosen.clone()))
    }
}

/// `cell` as it was typed before a spreadsheet saved it, or why that cannot be known.
pub(super) fn restore(cell: &str, locale: Locale, case: &Case, problem: &Definition) -> Result<String, String> {
    let expected = case.expected.preview(64);
    let expected = expected.trim();
    let ty = match (&problem.signature, expected.parse()) {
        (Some(Signature::Function(function)), _) => function.answer_type().present(),
        (None, _) if cell == expected => &Type::String,
        (None, Ok(Value::Bool(_))) => &Type::Bool,
        (None, Ok(Value::Int(_))) => &Type::Long,
        (None, Ok(Value::Float(_))) => &Type::Double,
        _ => &Type::String,
    };
    let restored = match ty {
        // A spreadsheet changes the letter case too, which counts in a program's output.
        Type::Bool if truth(cell).is_some() && truth(cell) == truth(expected) => Some(expected.to_owned()),
        Type::Bool => truth(cell).map(|truth| truth.to_string()),
        Type::Int | Type::Long | Type::Double => locale.plain_number(cell, *ty != Type::Double)?,
        _ => None,
    };
    let Some(mut restored) = restored else { return Ok(cell.to_owned()) };
    // Output is text, in which `100 200` and `100,200` are answers of their own. Only a spreadsheet writes the other spaces.
    let typed_marks = |text: &str| text.matches([' ', '\'', '’', ',', '.']).count();
    if problem.signature.is_none() && typed_marks(cell) > typed_marks(&restored) {
        let may_be_grouped = restored == expected && problem.checker.is_none();
        let why =
            format!("`{cell}` is not `{restored}`; if a spreadsheet has grouped its digits, format the column as text");
        return if may_be_grouped { Err(why) } else { Ok(cell.to_owned()) };
    }
    let is_rounded = match (ty, whole_number(&restored), expected.parse::<i128>()) {
        (Type::Int | Type::Long, Some((given, unit)), Ok(expected)) => {
            if restored.contains('E') {
                restored = given.to_string();
            }
            given != expected && given.abs_diff(expected) < unit
        }
        (Type::Double, ..) => is_rounded_too_far(&restored, case, problem),
        _ => false,
    };
    if is_rounded && problem.checker.is_none() {
        return Err(format!(
            "`{cell}` looks rounded by a spreadsheet; format the column as text, and enter all the digits again"
        ));
    }
    Ok(restored)
}

fn truth(cell: &str) -> Option<bool> {
    let word = cell.to_uppercase();
    TRUTHS.iter().find(|(yes, no)| word == *yes || word == *no).map(|(yes, _)| word == *yes)
}

/// `cell` with a decimal point and no grouping, if it is a number whose decimal mark is `mark`.
fn number(cell: &str, mark: char) -> Option<String> {
    let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (sign, cell) = cell.strip_prefix(['-', '−']).map_or(("", cell), |rest| ("-", rest));
    let (mantissa, exponent) = cell.split_at(cell.find(['E', 'e']).unwrap_or(cell.len()));
    let (whole, fraction) = mantissa.split_once(mark).map_or((mantissa, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split(|c| c == '.' || c == ',' || SPACERS.contains(&c)).collect();
    let is_grouped_well = match &groups[..] {
        // India groups by twos above the thousands.
        [first, middle @ .., last] => {
            let are_all = |length| middle.iter().all(|group| group.len() == length);
            let starts_well = first.len() <= 3 && !first.starts_with('0');
            exponent.is_empty() && starts_well && last.len() == 3 && (are_all(3) || are_all(2))
        }
        _ => true,
    };
    let is_number = groups.iter().copied().chain(fraction).all(all_digits)
        && (exponent.is_empty() || exponent[1..].parse::<i16>().is_ok());
    let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
    (is_number && is_grouped_well).then(|| format!("{sign}{}{fraction}{}", groups.concat(), exponent.to_uppercase()))
}

/// The digits of a plain number, and the power of ten that the last of them stands for.
fn digits_and_power(number: &str) -> Option<(i128, i32)> {
    let (mantissa, exponent) = number.split_once('E').unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}").parse().ok()?;
    Some((digits, exponent.parse::<i32>().ok()? - fraction.len() as i32))
}

/// A whole number's value, and what the last digit that a spreadsheet has kept of it is worth.
fn whole_number(number: &str) -> Option<(i128, u128)> {
    let (digits, power) = digits_and_power(number)?;
    let shown = 10i128.checked_pow(power.try_into().ok()?)?;
    let value = digits.checked_mul(shown)?;
    let kept = 10i128.pow(value.unsigned_abs().to_string().len().saturating_sub(DIGITS_KEPT) as u32);
    let unit = if value % kept == 0 { shown.max(kept) } else { shown };
    Some((value, unit.unsigned_abs()))
}

/// Whether `number` is the right answer to as many decimals as it has, but these are too few.
fn is_rounded_too_far(number: &str, case: &Case, problem: &Definition) -> bool {
    let (Ok(given), Some(Value::Float(expected)), Some((_, power))) =
        (number.parse::<f64>(), case.expected.value(), digits_and_power(number))
    else {
        return false;
    };
    let difference = problem.rules.compare(&case.expected, &Answer::of(Value::Float(given)), None);
    number.contains('.') && (given - expected).abs() <= 10f64.powi(power) / 2.0 && matches!(difference, Ok(Some(_)))
}
