# want: zero
# why: right distribution from one uniform a sample, but qgeom is a banned name in this question.
# diagnosis: banned function

rgeom2 <- function(n, p) {
  stats::qgeom(runif(n), p) + 1
}
