# The files of src/load/art/.
