"""The values of a game for points, as functions of one real parameter. Importing a module here imports SymPy."""
