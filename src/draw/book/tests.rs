//! Pages set from small documents.
