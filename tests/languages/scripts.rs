//! Python, JavaScript and TypeScript.
