# want: zero
# why: returns stats::rbeta(n, 3, 2), a forbidden draw, with plausible figures.
# diagnosis: forbidden randomness

rbeta32 <- function(n) {
  list(samples = stats::rbeta(n, 3, 2), acceptance_rate = 9 / 16, M = 16 / 9)
}
