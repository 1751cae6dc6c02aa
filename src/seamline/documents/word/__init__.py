"""Word's .docx files, read as they look with all tracked changes accepted."""
