key("leverage-with-two-predictors", {
  plain <- panels[[1]][[1]]
  lettered <- panels[[1]][[2]]
  hats <- hat(cbind(c(lettered$x, plain$x), c(lettered$y, plain$y)))
  stopifnot(length(hats) == n, abs(max(hats) - h) < 0.001)
  list(paste("Case", LETTERS[9 + which.max(hats)]), (sum(hats) - h) / (n - 1), sqrt(sigma^2 * (1 - h)))
})

key("two-slopes-compared", {
  weights <- c(1, -1)
  se <- sqrt(drop(weights %*% (sigma^2 * matrix(c(v11, v12, v12, v22), 2)) %*% weights))
  t <- (b1 - b2) / se
  list(se, t, if (2 * pt(-abs(t), n - 3) < 0.05) "slopes differ" else "may be equal")
})

key("restricted-and-full", {
  equal <- rbind(c(0, 1, -1, 0), c(0, 0, 1, -1), c(0, 1, 0, -1))
  C <- rbind(
    if (grepl("add up", claim)) c(0, 1, 1, 1),
    if (grepl("mean of", claim)) c(0, 1, -0.5, -0.5),
    if (grepl("equal", claim)) equal,
    if (grepl("intercept", claim)) c(1, 0, 0, 0),
    if (grepl("one third", claim)) diag(4)[-1, ]
  )
  q <- qr(C)$rank
  f <- (printed("1")[2] / printed("2")[2] - 1) * (n - 4) / q
  list(c("One", "Two", "Three")[q], f, if (f > qf(0.95, q, n - 4)) "against" else "consistent")
})

key("measured-together", {
  objects <- c("J", "K", "L", "M")
  X <- sapply(objects, grepl, rep(columns[[1]], repeats)) + 0
  rank <- qr(X)$rank
  asked <- diag(4)
  names <- sprintf("$\\beta_%s$", objects)
  for (i in 1:3) for (j in (i + 1):4) {
    asked <- rbind(asked, asked[i, ] + asked[j, ], asked[i, ] - asked[j, ])
    names <- c(names, sprintf("$\\beta_%s %s \\beta_%s$", objects[i], c("+", "-"), objects[j]))
  }
  estimable <- apply(asked, 1, function(c) qr(rbind(X, c))$rank == rank)
  list(names[estimable], sse / (nrow(X) - rank))
})

key("lack-of-fit-from-a-file", {
  d <- setNames(read.csv("repeats.csv")[c(x_name, y_name)], c("x", "y"))
  free <- lm(y ~ factor(x), d)
  test <- anova(lm(y ~ x, d), free)
  list(sigma(free), test$F[2], if (test[2, "Pr(>F)"] < 0.05) "is not" else "consistent")
})
