# The files of src/art/.
