//! The filters that change case, as the template's language does.

use minijinja::value::StringInput;
use minijinja::{Environment, State};

use crate::base::Language;

/// The name that holds the language's code. No template can spell it.
pub const LANGUAGE: &str = "(language)";

pub fn add_filters(environment: &mut Environment<'static>) {
    let filters = [
        ("upper", Language::upper as fn(Language, &str) -> String),
        ("lower", Language::lower),
        ("sentence", Language::sentence),
        ("capitalize", capitalized),
        ("title", titled),
    ];
    for (name, change) in filters {
        environment.add_filter(name, move |state: &State<'_, '_>, text: StringInput<'_>| {
            let code = state.lookup(LANGUAGE);
            let changed = change(Language::new(code.as_ref().and_then(|code| code.as_str())), text.as_str());
            text.preserve_safety(changed)
        });
    }
}

fn capitalized(language: Language, text: &str) -> String {
    language.sentence(&language.lower(text))
}

fn titled(language: Language, text: &str) -> String {
    let words = text.split_inclusive(|c: char| c.is_whitespace() || "-({[<".contains(c));
    words.map(|word| capitalized(language, word)).collect()
}
