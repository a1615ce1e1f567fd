# want: zero
# why: 0:x-1 starts at -1, so every value is too high by p/(1-p).
# diagnosis: colon before minus

pgeom2 <- function(x, p) {
  failures <- 0:x-1
  sum(p * (1 - p)^failures)
}
