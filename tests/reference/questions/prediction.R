# Made-up cases whose line has these summaries.
line_with <- function(n, x_bar, sxx, sigma, b = c(0, 0)) {
  unit <- poly(seq_len(n), 2)
  x <- x_bar + sqrt(sxx) * unit[, 1]
  y <- b[1] + b[2] * x + sigma * sqrt(n - 2) * unit[, 2]
  lm(y ~ x)
}

key("two-intervals-by-hand", {
  fit <- line_with(n, x_bar, sxx, sigma)
  upper <- function(kind) predict(fit, list(x = x0), interval = kind)[3]
  list(upper("confidence"), upper("prediction"),
       if (grepl("average", prompts[3])) "for the mean" else "prediction interval")
})

key("training-and-test-errors", {
  fit <- line_with(n, 0, 1, sqrt(sse / (n - 2)))
  list(sqrt(mean(resid(fit)^2)), sqrt(mean((columns[[1]] - columns[[2]])^2)),
       mean(sigma(fit)^2 + predict(fit, se.fit = TRUE)$se.fit^2))
})

key("judging-prediction-limits", {
  dots <- marks$Points
  below <- mean(dots$y < panels[[1]][[3]]$y)
  above <- mean(dots$y > panels[[1]][[4]]$y)
  e <- resid(lm(dots$y ~ dots$x))
  if (above + below > 0.5) list("for the mean", "a tenth")
  else if (var.test(head(e, 40), tail(e, 40))$p.value < 0.001) list("one end", "the same")
  else if (below == 0) list("skewed", "the same")
  else list("sound", "the same")
})

key("prediction-from-a-printout", {
  row <- printed(x_name)
  s <- printed("Residual standard error")[1]
  fit <- line_with(n, x_bar, (s / row[2])^2, s, c(printed("(Intercept)")[1], row[1]))
  at <- predict(fit, list(x = x0), interval = "prediction", se.fit = TRUE)
  list(at$fit[1], at$se.fit, at$fit[3])
})

key("is-the-new-case-unusual", {
  se <- sqrt(sigma^2 + se_mean^2)
  t <- (observed - guess) / se
  p <- if (grepl("raise", worry)) pt(-t, n - 2)
       else if (grepl("lower", worry)) pt(t, n - 2)
       else 2 * pt(-abs(t), n - 2)
  list(se, t, if (p < 0.05) "is unusual" else "neither shown")
})

key("forecast-from-a-file", {
  d <- read.csv("forecast.csv")
  left_out <- function(terms) {
    guess <- function(i) predict(lm(reformulate(terms, y_name), d[-i, ]), d[i, ])
    sqrt(mean((d[[y_name]] - sapply(seq_len(n), guess))^2))
  }
  new <- setNames(list(prompted[[1]][2]), x_name)
  better <- if (left_out(x_name) < left_out(c(x_name, z_name))) "A" else "B"
  list(predict(lm(reformulate(x_name, y_name), d), new, interval = "prediction")[3],
       left_out(x_name), paste0(better, ", since its leave-one-out"))
})
