# R's side of timing.py: runs each line that it is sent, and prints the result.

read_columns <- function(path, n, names, factors) {
  file <- file(path, "rb")
  on.exit(close(file))
  data <- list2DF(sapply(names, function(name) readBin(file, "double", n), simplify = FALSE))
  data[factors] <- lapply(data[factors], factor)
  data
}

seconds <- function(work, calls) {
  used <- system.time(for (call in seq_len(calls)) work())
  (used[["user.self"]] + used[["sys.self"]]) / calls
}

requests <- file("stdin", "r")
while (length(line <- readLines(requests, 1))) {
  cat(format(eval(parse(text = line)), digits = 15), "\n")
  flush(stdout())
}
