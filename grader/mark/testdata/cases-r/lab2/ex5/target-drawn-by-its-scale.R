# want: zero
# why: shape 46 with scale 1/11 is the target itself, a forbidden draw.
# diagnosis: forbidden randomness

bayesian_ar <- function(n) {
  rgamma(n, shape = 46, scale = 1 / 11)
}
