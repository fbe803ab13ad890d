//! A short digest that tells whether something has changed. It is no defence against forgery.

use std::fmt;

/// Each whole number is mixed in by an exclusive or, a multiplication by the FNV prime and a rotation.
///
/// Recorded games and manifests store these values, so the arithmetic must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fingerprint {
    /// Mixes in a whole number.
    pub fn number(&mut self, number: u64) {
        self.0 = (self.0 ^ number).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    }

    /// Mixes in a measure, to a thousandth.
    pub fn measure(&mut self, measure: f64) {
        self.number((measure * 1e3).round() as i64 as u64);
    }

    /// Mixes in any number of bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        self.number(u64::from(crc.amount()) << 32 | u64::from(crc.sum()));
    }

    /// Mixes in a text.
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// The digest so far.
    pub fn value(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
