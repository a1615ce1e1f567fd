# Arguments as R has them, and results as the numbers that the grader takes.

# These are in the order of the grader's own list.
types <- c("number", "whole", "vector", "wholes", "matrix", "function")

receive_field <- function() {
  about <- receive()
  list(type = types[[about[[1L]] + 1L]], is_optional = about[[2L]] == 1, offset = about[[3L]], label = receive_text())
}

# receive_argument gives a list, of one value for all the calls or of one for each.
receive_argument <- function(field, position) {
  counts <- receive()
  rows <- receive_count()
  numbers <- receive() + field$offset
  force(position)
  switch(field$type,
    "function" = list(function(x) {
      send("given", position - 1L, x)
      x[] <- receive()
      x
    }),
    "matrix" = list(matrix(numbers, nrow = rows, byrow = TRUE)),
    if (all(counts == 1)) as.list(numbers) else unname(split(numbers, factor(rep(seq_along(counts), counts), seq_along(counts))))
  )
}

is_numbers <- function(x) is.numeric(x) || is.logical(x)

refuse <- function(x, wanted) {
  what <- if (is.null(x)) "NULL" else paste("a", class(x)[[1L]], "of length", length(x))
  stop(answer$name, " must return ", wanted, ", and returned ", what, call. = FALSE)
}

as_vector <- function(x) {
  if (is.data.frame(x) && length(x) == 1L) x <- x[[1L]]
  if (is.list(x) && !is.null(x[["samples"]])) x <- x[["samples"]]
  if (is.list(x) && all(lengths(x) == 1L)) x <- unlist(x, use.names = FALSE)
  if (!is_numbers(x) || sum(dim(x) > 1L) > 1L) refuse(x, "a vector of numbers")
  as.double(x)
}

# as_rows gives the rows' lengths, and their numbers.
as_rows <- function(x) {
  if (is.data.frame(x)) x <- as.matrix(x)
  if (is.matrix(x) && is_numbers(x)) return(list(rep.int(ncol(x), nrow(x)), as.double(t(x))))
  numbers <- unlist(x, use.names = FALSE)
  if (is.null(x) || length(numbers) != sum(lengths(x)) || length(numbers) && !is_numbers(numbers)) {
    refuse(x, "a matrix with a row for each sample, or a list of vectors")
  }
  list(lengths(x, use.names = FALSE), as.double(numbers))
}

# parts takes a result apart into one for each field. Those that are optional may be NULL.
parts <- function(x) {
  if (length(answer$results) == 1L) return(list(x))
  labels <- answer$labels
  if (answer$results[[2L]]$is_optional) {
    if (!is.list(x) || is.null(names(x)) && length(x) > length(labels)) return(list(x))
    found <- as.list(x)[labels]
    if (is.null(found[[1L]])) found[1L] <- list(x[[1L]])
    return(found)
  }
  if (is.matrix(x)) x <- as.data.frame(x)
  x <- as.list(x)
  if (all(labels %in% names(x))) return(x[labels])
  if (length(x) != length(labels)) refuse(x, paste0("list(", paste(labels, "= ...", collapse = ", "), ")"))
  # If one is named rightly, the other is what is left.
  if (any(names(x) == rev(labels))) rev(x) else x
}

# encode gives what the grader's Frame.Value reads. An optional result first says whether it is there.
encode <- function(x, field) {
  if (field$type == "matrix") {
    rows <- as_rows(x)
    kept <- rows[[1L]][cumsum(rows[[1L]]) <= job$size & seq_along(rows[[1L]]) <= job$size]
    return(c(length(rows[[1L]]), length(kept), kept, rows[[2L]][seq_len(sum(kept))]))
  }
  if (field$type %in% c("vector", "wholes")) {
    if (!is.double(x) || !is.null(attributes(x))) x <- as_vector(x)
    return(c(length(x), if (length(x) > job$size) x[seq_len(job$size)] - field$offset else x - field$offset))
  }
  if (field$is_optional) {
    # A data frame repeats such a figure down its column.
    x <- unique(x)
    return(if (is_numbers(x) && length(x) == 1L && !is.na(x)) c(1, x) else 0)
  }
  if (!is_numbers(x) || length(x) != 1L) refuse(x, paste("one number", if (nzchar(field$label)) paste("as its", field$label)))
  as.double(x)
}

encode_result <- function(x) {
  found <- parts(x)
  numbers <- NULL
  for (i in seq_along(answer$results)) {
    numbers <- c(numbers, encode(if (i <= length(found)) found[[i]], answer$results[[i]]), use.names = FALSE)
  }
  numbers
}
