"""Game files and reports, read and written without SQL."""
