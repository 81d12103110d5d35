//! Inputs as they are pasted from a problem page.
