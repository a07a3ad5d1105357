# The files of tests/art/.
