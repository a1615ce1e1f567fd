# Draws come from the grader's stream. It deals them a little ahead of time, and
# so knows the counts to within the last few that it dealt.

# These are in the order of the kit's.
kinds <- c("runif", "rexp", "rnorm", "rbeta", "rgamma", "sample", "rpois", "rbinom")

# A deck is the draws of one kind and parameters that have been dealt. When has the
# count of uniforms at each that is used, from which the grader gets their order.
new_deck <- function(id, a, b, is_standard) {
  list(id = id, a = a, b = b, is_standard = is_standard, values = numeric(), when = numeric(), used = 0L, size = 0L)
}

# Each kind has a hand, which holds its latest deck as plain variables. The kind's
# function lives among them, since in R a second call would double the cost of a draw.
hands <- sapply(kinds, function(name) new.env(parent = harness))
for (name in kinds) hands[[name]]$hand <- hands[[name]]
for (name in kinds) hands[[name]]$kind <- match(name, kinds) - 1L
uniforms <- hands$runif

most_decks <- 16L
n_decks <- 1L

# hold puts a deck in a hand, and reports false if it is a new one for which there is no room.
hold <- function(hand, a, b, is_standard = FALSE) {
  if (hand$id >= 0L && hand$a == a && hand$b == b && hand$is_standard == is_standard) return(TRUE)
  key <- sprintf("%a %a %d", as.double(a), as.double(b), is_standard)
  deck <- hand$spare[[key]]
  if (is.null(deck)) {
    # A kind with just one standard deck always has room for it.
    has_room <- n_decks < most_decks || is_standard && (n_decks < 2L * most_decks || !identical(hand, hands$rgamma))
    if (!has_room) return(FALSE)
    deck <- new_deck(n_decks, a, b, is_standard)
    n_decks <<- n_decks + 1L
  }
  put_down(hand)
  hand$key <- key
  list2env(deck, hand)
  TRUE
}

put_down <- function(hand) {
  if (hand$id >= 0L) hand$spare[[hand$key]] <- mget(names(no_deck), hand)
}

no_deck <- new_deck(-1L, 0, 0, FALSE)

how_many <- function(n) {
  if (length(n) != 1L) return(length(n))
  if (!is.finite(n) || n < 0) stop("invalid arguments: the number of draws is ", n, call. = FALSE)
  floor(n)
}

order_of <- function(deck) if (deck$id > 0L && job$wants_order) deck$when

take <- function(hand, n) {
  now <- uniforms$before + uniforms$used
  ready <- as.integer(min(n, hand$size - hand$used))
  taken <- hand$values[hand$used + seq_len(ready)]
  if (ready > 0L && job$wants_order) hand$when[hand$used + 1L] <- now
  hand$used <- hand$used + ready
  if (ready == n) return(taken)
  send("deal", hand$id, hand$kind, hand$a, hand$b, hand$is_standard, n - ready, now, order_of(hand))
  fresh <- receive()
  hand$before <- hand$before + hand$used + length(fresh)
  hand$values <- receive()
  hand$size <- length(hand$values)
  hand$used <- 0L
  hand$when <- numeric(hand$size)
  if (ready > 0L) c(taken, fresh) else fresh
}

# settle_decks says how much of each was used, and discards the rest.
settle_decks <- function() {
  for (hand in hands) {
    if (hand$id < 0L) next
    put_down(hand)
    for (key in names(hand$spare)) {
      deck <- hand$spare[[key]]
      if (deck$size > 0L) send("settle", deck$id, deck$used, order_of(deck))
      hand$spare[[key]] <- new_deck(deck$id, deck$a, deck$b, deck$is_standard)
    }
    hand$before <- hand$before + hand$used
    list2env(hand$spare[[hand$key]], hand)
  }
}

start_decks <- function() {
  n_decks <<- 1L
  for (hand in hands) list2env(c(no_deck, list(spare = list(), key = "first", before = 0, misses = 0L)), hand)
  uniforms$id <- 0L
}
