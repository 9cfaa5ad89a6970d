"""Where each word goes: a text is cut into pieces, measured, broken into lines and placed."""
