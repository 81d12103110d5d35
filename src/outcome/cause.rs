//! Why a case failed, as far as that can be told without quoting it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A plain cause of a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// A function gave back no value.
    NoReturn,
    /// It gave back none, and printed the right answer.
    PrintsAnswer,
    /// The answer has the right elements in another order.
    OtherOrder,
    /// A program printed the right answer, with prompts or labels around it.
    Prompt,
    /// A program printed the right answer, and then crashed or did not end.
    AfterAnswer,
    /// It kept running on an input so small that no way of solving it is slow.
    EndlessLoop,
    /// It ran out of memory on such an input.
    EndlessGrowth,
    /// The class does not have a method that a later part of the problem adds.
    LacksMethod,
}

impl Cause {
    /// Whether it shows only on tiny inputs, and so also explains the failures at a limit on larger ones.
    pub fn is_endless(self) -> bool {
        matches!(self, Cause::EndlessLoop | Cause::EndlessGrowth)
    }

    /// What is so of one case.
    pub fn words(self) -> &'static str {
        match self {
            Cause::NoReturn => "it returned nothing; on this path a `return` is missing, or gives null",
            Cause::PrintsAnswer => "it printed the right answer, but returned nothing; use `return`",
            Cause::LacksMethod => "the class lacks a method of this part",
            Cause::OtherOrder => "the elements are the right ones, in another order",
            Cause::Prompt => "the right answer is there, but so is a prompt or a label",
            Cause::AfterAnswer => "it printed the right answer, and then did not end cleanly",
            Cause::EndlessLoop => "the input is tiny, so this is a loop that never ends",
            Cause::EndlessGrowth => {
                "the input is tiny, so a loop or a recursion never ends, or a table is far too large"
            }
        }
    }

    /// The name of the mistake, if a whole submission fails for this cause.
    pub fn name(self) -> &'static str {
        match self {
            Cause::NoReturn => "returns nothing",
            Cause::PrintsAnswer => "prints the answer instead of returning it",
            Cause::OtherOrder => "gives the right elements in another order",
            Cause::Prompt => "prints a prompt or a label with the right answer",
            Cause::AfterAnswer => "prints the right answer, and then waits or crashes",
            Cause::EndlessLoop => "has a loop that never ends",
            Cause::EndlessGrowth => "fills the memory even on a tiny input",
            Cause::LacksMethod => "lacks a method of a later part",
        }
    }

    /// What to try.
    pub fn advice(self) -> &'static str {
        match self {
            Cause::NoReturn => {
                "Check that every path returns the result, and that none which returns null is reached by mistake."
            }
            Cause::PrintsAnswer => "Only what the function returns is judged, so `return` the answer.",
            Cause::LacksMethod => "Add each method of the part, with the name and the parameters in its statement.",
            Cause::OtherOrder => "The order counts in this problem. Read again which order the statement asks for.",
            Cause::Prompt => {
                "All that a program prints is judged. Read the input without a prompt, and print only the answer."
            }
            Cause::AfterAnswer => {
                "End the program after the answer, with exit code 0. Do not wait for Enter or a key: nobody types here."
            }
            Cause::EndlessGrowth => {
                "Look for a loop that never ends and keeps adding to a collection, or for a table of a far too large size."
            }
            Cause::EndlessLoop => {
                "Check that every turn of the loop, and every recursive call, comes closer to the condition that ends it."
            }
        }
    }
}

/// One of a language's standard errors. It comes from a fixed list, and so holds nothing that code has chosen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct StandardError {
    /// As the language calls it, such as `IndexError`, or else in words.
    pub name: String,
    /// What it means in any language.
    pub kind: ErrorKind,
}

/// What an error means, whatever the language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// An index outside its array or string.
    Index,
    /// A key that a map does not have.
    Key,
    /// An element of an empty collection.
    Empty,
    /// A null where an object should be.
    Null,
    /// A name that is not defined.
    Name,
    /// A value of another type than an operation takes.
    Type,
    /// A value that an operation refuses.
    Value,
    /// A division or a remainder by zero.
    DivisionByZero,
    /// A number too large for its type.
    Overflow,
    /// A recursion too deep for the stack.
    Recursion,
    /// A bad access to memory.
    Memory,
    /// A collection that was changed during a loop over it.
    ChangedInLoop,
    /// A read past the end of the input.
    EndOfInput,
    /// A failed assertion.
    Assertion,
    /// The end of a function that should have returned a value.
    NoReturn,
    /// Any other.
    Other,
}

impl ErrorKind {
    /// Whether it follows from the code and its input alone, and not from the state of the stack or the memory.
    pub fn is_ordinary(self) -> bool {
        !matches!(self, ErrorKind::Recursion | ErrorKind::Memory)
    }
}
