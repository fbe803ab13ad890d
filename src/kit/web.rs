//! A game as one web page, in which anyone can play it and download its kit.

use std::borrow::Cow;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::{LoadOptions, Project, file_stem};
use crate::base::{Diagnostic, Diagnostics};
use crate::source::{archive, read_named};

/// `hexpress.html`, if this program was built with it.
#[cfg(has_page)]
const BUILT_IN: Option<&[u8]> = Some(include_bytes!(env!("HEXPRESS_EMBED")));
#[cfg(not(has_page))]
const BUILT_IN: Option<&[u8]> = None;

/// Where that page keeps a game, before and after the `null` that stands for none.
const SLOT: [&str; 2] = [r#"<script id="hexpress-game" type="application/json">"#, "</script>"];

impl Project {
    /// The name and contents of `hexpress.html` with this game in it. `page` is that file, or else the built-in one is used.
    pub(super) fn web_page(&self, page: Option<&Path>) -> Result<(String, Vec<u8>), Diagnostics> {
        let hint = "download hexpress.html from a release, or build it with `.ci/page`, and give it with `--page FILE`; \
                    a released program has it inside";
        let lacking =
            || Diagnostic::usage("this hexpress was built without the web page's WebAssembly").with_hint(hint);
        let bytes =
            page.map_or_else(|| BUILT_IN.map(Cow::from).ok_or_else(lacking), |it| read_named(it).map(Cow::from))?;
        let halves = str::from_utf8(&bytes).ok().and_then(|text| text.split_once(&SLOT.join("null")));
        let (head, tail) = halves.ok_or_else(|| {
            let name = page.unwrap_or(Path::new("")).display();
            Diagnostic::usage(format!("`{name}` is not hexpress.html as it was built")).with_hint(hint)
        })?;

        let files = self.scenario.sources.all_files()?;
        let options = LoadOptions { allow_read: Vec::new(), ..self.options.clone() };
        let alone = Self::load_from_memory(self.name(), files.iter().map(|(path, bytes)| (path, bytes)), &options);
        alone.and_then(|alone| alone.proof_read()).map_err(|faults| {
            let fault = Diagnostic::usage("a web page holds only the scenario's own folder, and that is not enough");
            faults.and(fault.with_hint("move into that folder all that the scenario reads"))
        })?;
        let stem = file_stem(self.name());
        let zip =
            json!({ "name": format!("{}.zip", self.name()), "data": BASE64_STANDARD.encode(archive::pack(files)?) });
        let load = json!({ "set": options.set, "theme": options.theme, "scenario": options.scenario_id });
        // No text of the author's can end the element that holds it.
        let game = json!({ "from": { "files": [zip] }, "load": load }).to_string().replace('<', "\\u003c");
        Ok((format!("{stem}.html"), [head, &SLOT.join(&game), tail].concat().into_bytes()))
    }
}
