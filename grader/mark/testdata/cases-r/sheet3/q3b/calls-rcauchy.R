# want: zero
# why: right distribution, but rcauchy is a forbidden draw.
# diagnosis: forbidden randomness

rcauchy2 <- function(n) {
  rcauchy(n, location = 0, scale = 1)
}
