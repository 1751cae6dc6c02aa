"""Making questions of a document, and the sheets and exports that hold them."""
