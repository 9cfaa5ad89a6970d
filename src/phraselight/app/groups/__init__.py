"""Work on groups: a list is sorted, corrected, and sorted again."""
