"""The readers that the workflow and the command line share: from files to records."""
