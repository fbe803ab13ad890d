//! Arranges drawn components on printable sheets.
