# The harness lives apart from the student's variables, which have the global environment.

local({
  harness <- new.env(parent = baseenv())
  harness$harness <- harness
  eval(readRDS("harness.rds"), harness)
})
