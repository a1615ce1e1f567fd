# want: zero
# why: each ifelse draws again, giving 0.2, 0.32, 0.432, 0.048 (KS distance 0.12).
# diagnosis: each comparison is getting a fresh uniform; draw one U and use it for all of them.

rq1 <- function(n) {
  ifelse(runif(n) < 0.2, 1,
    ifelse(runif(n) < 0.4, 2,
      ifelse(runif(n) < 0.9, 3, 4.5)))
}
