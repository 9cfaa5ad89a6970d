"""From a finished layout to a file, through Typst and Pillow."""
