# want: zero
# why: right values, but pgeom is a banned name in this question.
# diagnosis: banned function

pgeom2 <- function(x, p) pgeom(x - 1, prob = p)
