"""What the formats share in reading markup: Office packages, HTML, CSS, Markdown, templates."""
