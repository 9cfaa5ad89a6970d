"""A recording's words and their times: `Transcript`, its edits, and every caption format."""
