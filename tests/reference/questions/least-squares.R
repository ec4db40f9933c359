key("residual-of-one-case", {
  e <- y - (b0 + b1 * x)
  list(e, if (e > 0) "above the fitted" else "below the fitted")
})

key("line-by-hand", {
  b <- coef(lm(columns[[2]] ~ columns[[1]]))
  list(b[2], b[1])
})

key("second-measurement", {
  expected <- r * first + (1 - r) * mean
  beyond <- (second - expected) / (expected - first)
  list(expected, if (beyond > 0.3) "explains part" else "nothing left")
})

key("which-residuals-are-possible", {
  dots <- marks$Points
  t <- coef(summary(lm(dots$y ~ I(dots$x - mean(dots$x)))))[, "t value"]
  list(
    if (abs(t[1]) > 4) c("Lower", "Raise")[1 + (t[1] > 0)]
    else if (abs(t[2]) > 4) c("Decrease", "Increase")[1 + (t[2] > 0)]
    else if (all(abs(t) < 0.1)) "Leave"
  )
})

key("lost-intercept", {
  slope <- printed(x_name)[1]
  list(y_bar - slope * x_bar, slope / (s_y / s_x))
})

key("fit-from-a-file", {
  d <- read.csv("line.csv")
  fit <- lm(reformulate(x_name, y_name), d)
  list(coef(fit)[2], sum(coef(fit) * c(1, prompted[[2]])), deviance(fit))
})
