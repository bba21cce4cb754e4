"""Plain text, often dumped from a PDF: its structure is worked out from what repeats in it."""
