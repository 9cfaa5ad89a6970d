"""Workbooks. Calamine reads the values, and a module for each format finds what it leaves out."""
