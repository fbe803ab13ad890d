//! Reads the source tree, and works out which file uses which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path below the crate, such as `["draw", "map"]`.
pub type Module = Vec<String>;

/// One source file, without its tests.
pub struct Source {
    /// Its code and its comments.
    pub text: String,
    /// The words and signs of its code. Each string is one token, with its quotes.
    tokens: Vec<String>,
    /// Each name that a `use` brings in, and the path that it stands for.
    uses: BTreeMap<String, Vec<String>>,
    /// The paths in its code outside `use`, single words included.
    paths: Vec<Vec<String>>,
}

/// Every file under `root` that is not a test.
pub fn read_sources(root: &Path) -> BTreeMap<Module, Source> {
    let (mut sources, mut waiting) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let relative = path.strip_prefix(root).unwrap().with_extension("");
        let module: Module =
            relative.iter().map(|part| part.to_string_lossy().into_owned()).filter(|part| part != "mod").collect();
        let is_test = module.iter().any(|part| part.ends_with("tests") || part == "testing");
        if !is_test && module != ["lib"] && module != ["main"] {
            let text = std::fs::read_to_string(&path).unwrap();
            sources.insert(module, Source::new(text.split("#[cfg(test)]\nmod tests {").next().unwrap()));
        }
    }
    sources
}

impl Source {
    pub fn new(text: &str) -> Self {
        let tokens = tokens(text);
        let (mut uses, mut paths) = (BTreeMap::new(), Vec::new());
        let mut rest = tokens.as_slice();
        while let [first, after @ ..] = rest {
            rest = after;
            match first.as_str() {
                "use" if after[0] != "<" => read_use(&mut rest, Vec::new(), &mut uses),
                // The word after these is a declaration or a method, and no path.
                "mod" | "fn" | "." => rest = &after[1..],
                _ if is_word(first) => {
                    let mut path = vec![first.clone()];
                    while let [colons, word, after @ ..] = rest
                        && colons == "::"
                        && is_word(word)
                    {
                        path.push(word.clone());
                        rest = after;
                    }
                    paths.push(path);
                }
                _ => {}
            }
        }
        Self { text: text.to_owned(), tokens, uses, paths }
    }

    /// The names of the types and traits that it declares. A trait's associated types are left out.
    pub fn types(&self) -> Vec<&str> {
        let declares = |pair: &&[String]| match pair[0].as_str() {
            "struct" | "enum" | "trait" => true,
            "type" => !self.text.contains(&format!("    type {}", pair[1])),
            _ => false,
        };
        self.tokens.windows(2).filter(declares).map(|pair| pair[1].as_str()).filter(|name| is_word(name)).collect()
    }
}

fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphanumeric() || first == '_')
}

fn tokens(text: &str) -> Vec<String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let closing = |quote: char| {
            let mut escaped = false;
            let ends = |letter: char| {
                !std::mem::replace(&mut escaped, false)
                    && (letter == quote || {
                        escaped = letter == '\\';
                        false
                    })
            };
            rest[1..].find(ends).unwrap() + 2
        };
        let hashes = rest.strip_prefix('r').map_or(0, |after| after.len() - after.trim_start_matches('#').len());
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            'r' if rest[1 + hashes..].starts_with('"') => {
                let end = format!("\"{}", "#".repeat(hashes));
                rest[2 + hashes..].find(&end).unwrap() + 2 + hashes + end.len()
            }
            '"' => closing('"'),
            '\'' if rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'') => closing('\''),
            _ if rest.starts_with("::") || rest.starts_with("..") => 2,
            _ if is_word(rest) => {
                rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        if !rest.starts_with("//") {
            tokens.push(rest[..length].to_owned());
        }
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Reads one tree of a `use`, and stops before the sign that ends it.
fn read_use(rest: &mut &[String], mut path: Vec<String>, uses: &mut BTreeMap<String, Vec<String>>) {
    while let [token, after @ ..] = *rest {
        match token.as_str() {
            "," | "}" | ";" => break,
            "as" => {
                uses.insert(after[0].clone(), path);
                *rest = &after[1..];
                return;
            }
            "{" => {
                while rest[0] != "}" {
                    *rest = &rest[1..];
                    if rest[0] != "}" {
                        read_use(rest, path.clone(), uses);
                    }
                }
                *rest = &rest[1..];
                return;
            }
            "::" => {}
            "self" if !path.is_empty() => {}
            _ => path.push(token.clone()),
        }
        *rest = after;
    }
    uses.insert(path.last().unwrap().clone(), path);
}

/// The file that declares what `path` names in `module`, through any re-exports. `None` for another crate's items.
fn declarer(sources: &BTreeMap<Module, Source>, module: &[String], path: &[String]) -> Option<Module> {
    let [first, rest @ ..] = path else { return None };
    let child = [module, std::slice::from_ref(first)].concat();
    let used = sources.get(module).and_then(|source| source.uses.get(first));
    match (first.as_str(), used) {
        ("crate", _) => declarer(sources, &[], rest),
        ("super", _) => declarer(sources, &module[..module.len() - 1], rest),
        ("self", _) => declarer(sources, module, rest),
        _ if !rest.is_empty() && sources.contains_key(&child) => declarer(sources, &child, rest),
        (_, Some(used)) if used[0] == *first && !sources.contains_key(&child) => None,
        (_, Some(used)) => declarer(sources, module, &[used, rest].concat()),
        _ => sources.get(module).filter(|source| source.declares(first)).map(|_| module.to_vec()),
    }
}

impl Source {
    fn declares(&self, name: &str) -> bool {
        const KINDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];
        self.tokens.windows(2).any(|pair| pair[1] == name && KINDS.contains(&pair[0].as_str()))
    }
}

/// For each file, the other files whose items its code names. To re-export an item is not to use it.
pub fn imports(sources: &BTreeMap<Module, Source>) -> BTreeMap<Module, BTreeSet<Module>> {
    let used_by = |module: &Module, source: &Source| {
        let paths: BTreeSet<&Vec<String>> = source.paths.iter().collect();
        paths.into_iter().filter_map(|path| declarer(sources, module, path)).filter(|used| used != module).collect()
    };
    sources.iter().map(|(module, source)| (module.clone(), used_by(module, source))).collect()
}

/// The shortest circle of imports through each file that lies on one, each told once.
pub fn circles(imports: &BTreeMap<Module, BTreeSet<Module>>) -> BTreeSet<String> {
    let through = |start: &Module| {
        let (mut trails, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(trail) = trails.pop_front() {
            for next in &imports[*trail.last().unwrap()] {
                if next == start {
                    let mut names: Vec<String> = trail.iter().map(|module| module.join("/")).collect();
                    let first = (0..names.len()).min_by_key(|&index| &names[index]).unwrap();
                    names.rotate_left(first);
                    return Some(names.join(" -> "));
                }
                if seen.insert(next) {
                    trails.push_back([trail.as_slice(), &[next]].concat());
                }
            }
        }
        None
    };
    imports.keys().filter_map(through).collect()
}
