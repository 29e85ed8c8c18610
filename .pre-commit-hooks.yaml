- id: tightspec
  name: tightspec
  description: Check that specs determine their functions.
  language: golang
  entry: tightspec check
  # Whole folders, since a spec changes with what it includes. The cache spares the rest.
  args: [.]
  pass_filenames: false
  files: \.(toml|lean)$
