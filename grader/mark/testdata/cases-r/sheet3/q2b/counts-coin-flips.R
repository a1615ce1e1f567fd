# want: partial 3.6/6
# why: right distribution, but 1/p uniforms a sample on average in place of one.
# diagnosis: another route

rgeom2 <- function(n, p) {
  flips <- rep(0, n)
  waiting <- seq_len(n)
  while (length(waiting) > 0) {
    flips[waiting] <- flips[waiting] + 1
    waiting <- waiting[runif(length(waiting)) > p]
  }
  flips
}
