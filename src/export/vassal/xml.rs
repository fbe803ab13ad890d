//! The two encodings of a VASSAL module: its XML, and the delimited text that defines a piece.

use crate::export::svg::escape;

/// An XML element.
#[derive(Clone, Debug)]
pub(super) struct XmlElement {
    name: String,
    attributes: Vec<(&'static str, String)>,
    text: String,
    children: Vec<XmlElement>,
}

impl XmlElement {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), attributes: Vec::new(), text: String::new(), children: Vec::new() }
    }

    /// The element for a class in the package `VASSAL.build`.
    pub fn class(path: &str) -> Self {
        Self::new(&format!("VASSAL.build.{path}"))
    }

    pub fn with(mut self, attribute: &'static str, value: impl ToString) -> Self {
        self.attributes.push((attribute, value.to_string()));
        self
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn document(&self) -> String {
        let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        self.write(&mut out, 0);
        out
    }

    fn write(&self, out: &mut String, depth: usize) {
        let indent = "  ".repeat(depth);
        *out += &format!("{indent}<{}", self.name);
        for (attribute, value) in &self.attributes {
            *out += &format!(" {attribute}=\"{}\"", escape(value));
        }
        *out += &format!(">{}", escape(&self.text));
        if !self.children.is_empty() {
            out.push('\n');
            self.children.iter().for_each(|child| child.write(out, depth + 1));
            *out += &indent;
        }
        *out += &format!("</{}>\n", self.name);
    }
}

/// Joins `parts` so that VASSAL's `SequenceEncoder.Decoder` gives each back.
pub(super) fn sequence(delimiter: char, parts: &[&str]) -> String {
    let encode = |part: &&str| {
        let escaped = part.replace(delimiter, &format!("\\{delimiter}"));
        // The decoder takes quotes off, and would read a closing backslash as escaping the next delimiter.
        let quoted = part.starts_with('\\') || part.ends_with('\\') || part.starts_with('\'') && part.ends_with('\'');
        if quoted { format!("'{escaped}'") } else { escaped }
    };
    parts.iter().map(encode).collect::<Vec<_>>().join(&delimiter.to_string())
}

/// One layer of a piece: its type, and its state.
pub(super) type Trait = (String, &'static str);

/// The command that makes a piece with this picture and name, under `traits` from the innermost out.
pub(super) fn piece(image: &str, name: &str, id: usize, traits: &[Trait]) -> String {
    let name = name.replace(char::is_control, " ");
    let basic = (sequence(';', &["piece", "", "", image, &name]), format!("null;0;0;{id};0"));
    let (kind, state) = traits.iter().fold(basic, |(kind, state), (outer_kind, outer_state)| {
        (sequence('\t', &[outer_kind, &kind]), sequence('\t', &[outer_state, &state]))
    });
    format!("+/{}", sequence('/', &["null", &kind, &state]))
}

/// A letter with Ctrl, as VASSAL writes a keystroke.
fn control(letter: u8) -> String {
    format!("{letter},130")
}

/// The letters that, with Ctrl, flip a piece and delete it.
pub(super) const FLIP: u8 = b'F';
pub(super) const DELETE: u8 = b'D';

/// A Layer trait (`emb2`) that shows `back` over the piece and adds `suffix` to its name, and undoes that again.
pub(super) fn flip(command: &str, back: &str, suffix: &str, is_flipped: bool) -> Trait {
    let (images, key) = (sequence(',', &["", back]), control(FLIP));
    let names = sequence(',', &["", &format!("+ {suffix}")]);
    let commands = ["emb2", "", "2", "", command, "2", "", "", "2", "", "", "", "1"];
    // Not drawn underneath, no offset, the two levels and their names, looping, and the layer's own name.
    let levels = ["false", "0", "0", &images, &names, "true", "Face"];
    // No random level, no property to follow, version 1, always active, and the keys to activate and increase.
    let rest = ["", "", "false", "", "1", "1", "true", "", &key, ""];
    (sequence(';', &[&commands[..], &levels, &rest].concat()), if is_flipped { "2" } else { "1" })
}

/// A Mask trait (`obs`): a card that shows `back` and `name` to all but whoever turned it down, who sees it whole under `sign`.
pub(super) fn mask(command: &str, back: &str, sign: &str, name: &str) -> Trait {
    (sequence(';', &["obs", &control(FLIP), back, command, &format!("G{sign}"), name, "player:"]), "null;")
}

/// A Delete trait.
pub(super) fn delete(command: &str) -> Trait {
    (sequence(';', &["delete", command, &control(DELETE)]), "")
}

/// A Report trait, which writes `format` to the log after the command that has this `letter`.
pub(super) fn report(letter: u8, format: &str) -> Trait {
    (sequence(';', &["report", &sequence(',', &[&control(letter)]), format]), "-1")
}

/// A Mark When Moved trait, which puts `sign` so many pixels right of and above the piece's centre.
pub(super) fn mark_moved(sign: &str, right: i64, up: i64) -> Trait {
    (sequence(';', &["markmoved", sign, &right.to_string(), &(-up).to_string()]), "false")
}

/// A Movement Trail trait: a line of this `color` through each place in which the piece has been put down since it was
/// marked as moved. It starts shown to every player, and Ctrl+T hides it.
pub(super) fn trail(command: &str, [red, green, blue]: [u8; 3], radius: i64) -> Trait {
    let (fill, radius) = (format!("{red},{green},{blue}"), radius.to_string());
    // The line is black, and solid whether or not the piece is selected.
    let rest = ["0,0,0", "100", "100", "20", "30", "4.0"];
    (
        sequence(';', &[&["footprint", &control(b'T'), command, "true", "true", &radius, &fill][..], &rest].concat()),
        "true;;0",
    )
}
