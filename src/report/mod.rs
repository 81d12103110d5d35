//! Renders saved results; one file per format.
