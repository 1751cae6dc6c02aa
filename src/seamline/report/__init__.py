"""report.html: the tables, charts and mistakes, in one page that needs no other file."""
