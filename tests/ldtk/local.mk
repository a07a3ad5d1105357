# The files of tests/ldtk/.
