"""This package simulates a family and draws its photos, for trying the program and for tests."""
