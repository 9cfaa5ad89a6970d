"""From the blocks of any caption file to cues of timed words."""
