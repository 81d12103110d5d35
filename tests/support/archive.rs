//! Zips for tests.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

/// A zip of these names and contents. A content of `-> TARGET` makes a symbolic link.
pub fn zip(entries: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        if let Some(target) = content.as_ref().strip_prefix(b"-> ") {
            writer.add_symlink(*name, std::str::from_utf8(target).unwrap(), SimpleFileOptions::default()).unwrap();
        } else {
            writer.start_file(*name, SimpleFileOptions::default()).unwrap();
            writer.write_all(content.as_ref()).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}
