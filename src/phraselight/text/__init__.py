"""Words, scripts, languages, bold marks and colours, whatever file they are in."""
