# The files of src/formats/ldtk/.
